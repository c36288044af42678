// Credentials with no mark of their own, known by where they stand: in a URL, a header, a command or a setting.
// Values are read by bounded lookahead, so a harmless one hides no later name and the work at each place is limited.
import { secret, type Shape } from "../record/portability.ts";
import { isPlaceholder, looksGenerated, looksLikePassword } from "./values.ts";

const LOCAL_HOST = /^(?:127\.0\.0\.1|[\w-]+)$/;

/** `user:password@host` with a real password. A local service's stock login, such as `guest:guest`, is none. */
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

const shape = (what: string, source: string, counts: Shape["counts"], flags = "i"): Shape => ({
  code: "secret",
  what,
  pattern: new RegExp(source, `g${flags}`),
  counts,
});

/** What stands between a name and its value in code, a settings file, a table or a sentence. */
const GIVEN = String.raw`[\\"'\x60*\]]{0,3}(?:[ \t]{0,24}(?:=>|:=|[:=|>])\**| (?:is|was|to)(?: now)?:? )[ \t]{0,24}`;
const QUOTE = String.raw`[\\"'\x60]{0,2}`;
const TOKEN = String.raw`${QUOTE}(?=([\w+/~.=%-]{16,128}))`;
const WORD = String.raw`${QUOTE}(?=([^\s"'\x60<\\]{4,128}))`;

const TOKEN_NAME = "(?<!(?:page|next|continuation|cancel|cancellation|sync|idempotency|lock|fencing)[-_ ]?)token";
const KEY_NAME = "(?:api|access|secret|private|signing|encryption|master|licen[cs]e|account|app|application|auth|"
  + "client|service|admin|subscription|shared|deploy|hmac|write|role|consumer|device)[-_ ]?key";
const SECRET_NAME =
  `(?:${TOKEN_NAME}|${KEY_NAME}|secret|credentials?|(?<![a-z])(?:auth|pat|psk))(?:[-_]?(?:base|data|value))?`;
const CAPITAL_KEY_NAME = "(?<!PUBLIC|PUB|PUBLISHABLE|CACHE|IDEMPOTENCY|PARTITION|SORT|OBJECT|PROJECT|SITE|GPG)_KEY";
const PASSWORD_NAME = "(?:pass(?:word|wd|phrase)|(?<![a-z])(?:pwd|pw)|[_.-]pass)";

const isUuid = (value: string): boolean => /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i.test(value);
const isToken = (value: string): boolean => looksGenerated(value) || (isUuid(value) && !isPlaceholder(value));
const isStated = (value: string): boolean => value.length >= 6 && /^[\w-]+$/.test(value) && !isPlaceholder(value);

export const UNMARKED_SHAPES: readonly Shape[] = [
  shape(
    "a URL with a password",
    String.raw`://(?=([^\s:/?#"'<>]{0,128}:(?!\d{1,5}[/?])[^\s/"']{1,256}@[\w.-]{1,64}))`,
    isLogin,
  ),
  shape("a URL with a password", String.raw`(?<![\w:/])(?=([\w-]{1,64}:\S{1,128}@tcp)\()`, isLogin),
  shape(
    "a URL with a token",
    String.raw`https?://(?=([\w-]{20,128}):?@[\w-]{1,64}\.(?![\w.]{0,32}sentry\.io))`,
    looksGenerated,
  ),
  shape("a signed URL", String.raw`[?&](?:sig|x-amz-signature|x-goog-signature|key)=${TOKEN}`, looksGenerated),
  secret("a Basic authorization header", /[Bb]asic (?=([A-Za-z0-9+/]{12,256}))/, isBasicCredential),
  shape("an authorization header", `authorization${GIVEN}${QUOTE}(?:[a-z-]{3,12} )?${TOKEN}`, isToken),
  shape("a session cookie", String.raw`(?:sess(?:ion)?(?:_?id)?|\.sid)=(?<=cookie.{1,200})${TOKEN}`, isToken),
  shape("a token or key given its value", `${SECRET_NAME}${GIVEN}${TOKEN}`, isToken),
  shape("a token or key given its value", `${CAPITAL_KEY_NAME}${GIVEN}${TOKEN}`, isToken, ""),
  shape("a token or key given its value", `--(?:[a-z]{1,16}-){0,3}${SECRET_NAME} ${TOKEN}`, isToken),
  shape("a password", `${PASSWORD_NAME}${GIVEN}${WORD}`, looksLikePassword),
  shape(
    "a password",
    `(?:PASSWORD|PASSWD|PASSPHRASE|_PASS|_SECRET)=${WORD}`,
    (value) => isStated(value) && !/^[A-Z_]+$/.test(value) || looksLikePassword(value),
    "",
  ),
  shape(
    "a password",
    `(?:--password|requirepass|identified by|(?:with|login \\S{1,64})\\s{1,8}password) ${WORD}`,
    looksLikePassword,
  ),
  shape(
    "a password in a command",
    String.raw` (?:-u|--user) (?<=curl .{0,200})["']?[^\s:]{1,64}:${WORD}`,
    looksLikePassword,
    "",
  ),
  shape(
    "a password in a command",
    String.raw` -p(?<=(?:mysql|mysqldump|mariadb) .{0,200})${WORD}`,
    looksLikePassword,
    "",
  ),
  shape(
    "a password in a command",
    String.raw` -p (?<=(?:sshpass|docker login|mongosh) .{0,200})${WORD}`,
    looksLikePassword,
    "",
  ),
  shape("a password in a command", String.raw` -a (?<=redis-cli .{0,200})${WORD}`, looksLikePassword, ""),
];
