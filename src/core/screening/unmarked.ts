// Credentials with no mark of their own, known by where they stand: in a URL, a header, a command or a setting.
// Values are read by bounded lookahead, so a harmless one hides no later name and the work at each place is limited.
import { secret, type Shape } from "../record/portability.ts";
import { isPlaceholder, looksGenerated, looksLikeKey, looksLikeLetterKey, looksLikePassword } from "./values.ts";

const LOCAL_HOST = /^(?:127\.0\.0\.1|[\w-]+)$/;

/** `user:password@host` with a real password. A local service's stock login, such as `guest:guest`, does not count. */
export function isLogin(authority: string): boolean {
  const [, user, password, host] = /^([^:]*):(.+)@([\w.-]*)/.exec(authority) ?? [];
  if (password === undefined || isPlaceholder(password)) return false;
  return !(password === user && LOCAL_HOST.test(host));
}

function isBasicCredential(encoded: string): boolean {
  const whole = encoded.slice(0, encoded.length - encoded.length % 4);
  const [, password] = /^[ -9;-~]*:([ -~]*)$/.exec(atob(whole)) ?? [];
  return password !== undefined && !/^(?:pas|passwo)$/.test(password) && !isPlaceholder(password);
}

const { raw } = String;

const CONNECTIVES = [
  raw`[ \t]{0,24}(?:=>|:=|[:=>])\**`,
  // A table's next cell. A row named "auth" is about a service, so it is left out.
  raw` {0,24}\|(?<=\|.{1,60}\|)(?<!auth *\|)`,
  // A call's next argument, as in define("NAME", "value").
  raw`,(?<=\(["'][\w.]{1,60}["'],) ?(?=["'])`,
  // A Kubernetes `env` entry.
  raw`\n {1,24}value:`,
  " (?:(?:is|was)(?: now| (?:re)?set to| changed to)?|to):? ",
];

/** What stands between a name and its value. */
const GIVEN = raw`[\\"'\x60*\]]{0,3}(?:${CONNECTIVES.join("|")})[ \t]{0,24}`;
const QUOTE = raw`[\\"'\x60]{0,2}`;
const TOKEN = raw`${QUOTE}(?:base64:)?(?=([\w+/~.=%-]{16,128}))`;
const WORD = raw`${QUOTE}(?=([^\s"'\x60<\\]{4,128}))`;

const TOKEN_NAME = "token(?<!(?:page|next|continuation|cancel|cancellation|sync|idempotency|lock|fencing)[-_ ]?token)";
const KEY_NAME = "(?:api|access|secret|private|signing|encryption|master|licen[cs]e|account|app|application|auth|"
  + "client|service|admin|subscription|shared|deploy|hmac|write|role|consumer|device)[-_ ]?key";
const SECRET_NAME =
  `(?:${TOKEN_NAME}|${KEY_NAME}|secret|credentials?|(?<![a-z])(?:auth|pat))(?:[-_]?(?:base|data|value))?`;
const HARMLESS_KEY =
  "(?:PUBLIC|PUB|PUBLISHABLE|CACHE|IDEMPOTENCY|PARTITION|SORT|OBJECT|PROJECT|SITE|HOST|GPG)[-_ ]?KEY";
const PASSWORD_NAME = raw`(?:pass(?:word|wd|phrase)|(?<![a-z])(?:pwd|pw|psk)|[_.-]pass| pass(?<=user.{1,60}))`;
const MENTION = `(?:${TOKEN_NAME}|secret|cred(?:ential|s)|password|key(?<!${HARMLESS_KEY}))`;

const isUuid = (value: string): boolean => /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i.test(value);
const isToken = (value: string): boolean => looksGenerated(value) || (isUuid(value) && !isPlaceholder(value));

/** After `PASSWORD=` even a plain word is the password, unless it names another variable. */
const isExported = (value: string): boolean =>
  looksLikePassword(value) || (/^[\w-]{6,}$/.test(value) && /[a-z]/.test(value) && !isPlaceholder(value));

const inAnyCase = (source: string): RegExp => new RegExp(source, "gi");
const asWritten = (source: string): RegExp => new RegExp(source, "g");

const shapes = (what: string, counts: Shape["counts"], ...patterns: RegExp[]): Shape[] =>
  patterns.map((pattern) => ({ code: "secret", what, pattern, counts }));

export const UNMARKED_SHAPES: readonly Shape[] = [
  ...shapes(
    "a URL with a password",
    isLogin,
    /:\/\/(?=([^\s:/?#"'<>]{0,128}:(?!\d{1,5}[/?])[^\s/"']{1,256}@(?!sha\d{3}:)[\w.-]{1,64}))/g,
    /(?<![\w:/-])(?=([\w-]{1,64}:\S{1,128}@tcp)\()/g,
  ),
  ...shapes(
    "a URL with a token",
    looksGenerated,
    /https?:\/\/(?=([\w-]{20,128}):?@(?![\w.]{0,64}sentry\.io))/g,
    inAnyCase(`[?&](?:sig|x-amz-signature|x-goog-signature|key|appid)=${TOKEN}`),
  ),
  secret("a Basic authorization header", /[Bb]asic (?=([A-Za-z0-9+/]{12,256}))/, isBasicCredential),
  ...shapes("an authorization header", isToken, inAnyCase(`authorization${GIVEN}${QUOTE}(?:[a-z-]{3,12} )?${TOKEN}`)),
  ...shapes("a session cookie", isToken, inAnyCase(raw`(?:sess(?:ion)?(?:_?id)?|\.sid)=(?<=cookie.{1,200})${TOKEN}`)),
  ...shapes(
    "a token or key given its value",
    isToken,
    inAnyCase(`${SECRET_NAME}${GIVEN}${TOKEN}`),
    asWritten(`_KEY(?<!${HARMLESS_KEY})${GIVEN}${TOKEN}`),
    inAnyCase(`--(?:[a-z]{1,16}-){0,3}${SECRET_NAME} ${TOKEN}`),
    asWritten(raw`\b(?:ENV|setenv|set -g?x) \w{0,40}(?:TOKEN|SECRET|API_KEY) ${TOKEN}`),
  ),
  ...shapes("a password", isExported, asWritten(`(?:PASSWORD|PASSWD|PASSPHRASE|_PASS|_SECRET|SECRET_KEY)=${WORD}`)),
  ...shapes(
    "a password",
    looksLikePassword,
    inAnyCase(`${PASSWORD_NAME}${GIVEN}${WORD}`),
    asWritten(`SECRET_KEY${GIVEN}${WORD}`),
    inAnyCase(
      raw`(?:--password|-(?:store|key)pass|requirepass|identified by|(?:with|login \S{1,64})\s{1,8}password) ${WORD}`,
    ),
    asWritten(raw` (?:-u|--user) (?<=curl .{0,200})["']?[^\s:]{1,64}:${WORD}`),
    asWritten(
      raw`(?:(?:store|key)Password |ConvertTo-SecureString |auth=\(["'][^\s,]{1,64}, ?|, password |_AUTH=\w{1,32}[/:])${WORD}`,
    ),
    /:(?:5432|6432):[\w*-]{1,64}:[\w*-]{1,64}:(?=(\S{6,128}))/g,
    asWritten(` -p(?<=(?:mysql|mysqldump|mariadb) .{0,200})${WORD}`),
    asWritten(` -p (?<=(?:sshpass|login|mongosh) .{0,200})${WORD}`),
    asWritten(` -a (?<=redis-cli .{0,200})${WORD}`),
  ),
  // Sixteen letters in a row are hardly ever a word, and often an app password or a passphrase without spaces.
  ...shapes(
    "a password",
    (value) => /^(?:[a-z]+|[A-Z]+)$/.test(value) ? !isPlaceholder(value) : looksLikeLetterKey(value),
    inAnyCase(raw`(?:${PASSWORD_NAME}|${SECRET_NAME})${GIVEN}${QUOTE}(?=([a-z]{16,128})(?![\w(<[/@-]|\.\w))`),
  ),
  // The record format's own rules catch these two only when they hold a digit.
  secret("an API key", /sk-(?=([\w-]{20,256}))/, looksLikeLetterKey),
  secret("a bearer token", /bearer {1,4}(?=([\w.~+/=-]{20,256}))/i, looksLikeLetterKey),
  // For issuers that no rule knows: a long random word after a short prefix, or soon after talk of a credential.
  ...shapes(
    "what looks like an API key",
    looksLikeKey,
    /(?<![\w/.#+-])(?=((?:[a-z]{2,8}[_-]){1,3}[\w-]{32,128})(?![\w/-]|\.\w))/g,
    inAnyCase(raw`[\s"'\x60=(](?=([\w+-]{24,128}|[\w+/]{40})(?![\w/+-]|\.\w))(?<=${MENTION}(?:.{1,48}|:\n))`),
  ),
  secret("what looks like an API key", /[cmpw]?sk[_-](?=([a-z0-9]{32}))/, looksGenerated),
];
