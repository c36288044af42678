// Model-labelled: every text made here holds a credential, and must be refused.
import { drawing, pem } from "./drawing.ts";

/** Kinds that can be told by themselves. Each stands in every one of the settings below. */
const marked = ({ alnum, base64, digits, encoded, hex, jwt, letters, lower, password, upper, url64 }) => ({
  "1Password service account": `ops_${encoded(`{"signInAddress":"my.example.com","k":"${alnum(81)}"}`)}`,
  "age identity": `AGE-SECRET-KEY-1${upper(58)}`,
  "Airtable": `pat${alnum(14)}.${hex(64)}`,
  "AMQP URL": `amqps://worker:${password()}@mq.example.com/jobs`,
  "Anthropic": `sk-ant-api03-${url64(93)}AA`,
  "Atlassian": `ATATT3xFfGF0${url64(170)}=${upper(8)}`,
  "AWS key id": `AKIA${upper(16)}`,
  "AWS session key id": `ASIA${upper(16)}`,
  "Azure client secret": `${alnum(3)}8Q~${url64(34)}`,
  "Azure SAS URL": `https://files.example.com/a.zip?sv=2024-11-04&sp=r&sig=${alnum(43)}%3D`,
  "Azure storage": `DefaultEndpointsProtocol=https;AccountName=files;AccountKey=${base64(86)}==`,
  "crates.io": `cio${alnum(32)}`,
  "Databricks": `dapi${hex(32)}`,
  "DigitalOcean": `dop_v1_${hex(64)}`,
  "Discord bot": `${encoded(digits(18))}.${alnum(6)}.${url64(38)}`,
  "Discord webhook": `https://discord.com/api/webhooks/${digits(18)}/${url64(68)}`,
  "Docker Hub": `dckr_pat_${url64(27)}`,
  "Doppler": `dp.st.prd.${alnum(43)}`,
  "Figma": `figd_${url64(40)}`,
  "GitHub classic": `ghp_${alnum(36)}`,
  "GitHub fine-grained": `github_pat_${alnum(22)}_${alnum(59)}`,
  "GitLab": `glpat-${url64(20)}`,
  "Go MySQL DSN": `shop:${password()}@tcp(db.example.com:3306)/shop`,
  "Google API": `AIza${url64(35)}`,
  "Google OAuth access": `ya29.${url64(120)}`,
  "Google OAuth client": `GOCSPX-${url64(28)}`,
  "Grafana": `glsa_${alnum(32)}_${hex(8)}`,
  "Groq": `gsk_${alnum(52)}`,
  "HTTPS URL": `https://deploy:${password()}@git.example.com/shop.git`,
  "Hugging Face": `hf_${letters(34)}`,
  "JSON Web Token": jwt(),
  "Linear": `lin_api_${alnum(40)}`,
  "Mailchimp": `${hex(32)}-us14`,
  "MongoDB URL": `mongodb+srv://shop:${alnum(16)}@cluster0.example.com/shop`,
  "MySQL URL": `mysql://root:${password()}@10.0.0.7:3306/shop`,
  "Netlify": `nfp_${alnum(36)}`,
  "Notion": `ntn_${digits(11)}${alnum(35)}`,
  "npm": `npm_${alnum(36)}`,
  "OpenAI": `sk-proj-${url64(74)}T3BlbkFJ${url64(73)}A`,
  "OpenSSH private key": pem("OPENSSH PRIVATE KEY", `${encoded("openssh-key-v1\0")}${base64(300)}`),
  "PGP private key": pem("PGP PRIVATE KEY BLOCK", base64(300)),
  "PlanetScale": `pscale_pw_${alnum(43)}`,
  "PostgreSQL URL": `postgres://shop:${password()}@db.example.com:5432/shop`,
  "private key in base64": encoded(pem("RSA PRIVATE KEY", base64(200))),
  "PyPI": `pypi-AgEIcHlwaS5vcmc${url64(120)}`,
  "Redis URL": `rediss://:${alnum(20)}@cache.example.com:6380`,
  "RSA private key": pem("RSA PRIVATE KEY", `MII${base64(300)}`),
  "RubyGems": `rubygems_${hex(48)}`,
  "SendGrid": `SG.${alnum(22)}.${alnum(43)}`,
  "Sentry": `sntryu_${hex(64)}`,
  "Shopify": `shpat_${hex(32)}`,
  "Slack bot": `xoxb-${digits(12)}-${digits(13)}-${alnum(24)}`,
  "Slack webhook": `https://hooks.slack.com/services/T${upper(10)}/B${upper(10)}/${alnum(24)}`,
  "Stripe": `sk_live_${alnum(24)}`,
  "Stripe webhook": `whsec_${alnum(32)}`,
  "Supabase, low entropy": `sb_secret_${lower(2).repeat(11)}_${lower(2).repeat(4)}`,
  "Supabase personal, low entropy": `sbp_${"a1b2".repeat(10)}`,
  "Tailscale": `tskey-auth-${alnum(12)}CNTRL-${alnum(33)}`,
  "Telegram bot": `${digits(10)}:AA${url64(33)}`,
  "Terraform Cloud": `${alnum(14)}.atlasv1.${alnum(67)}`,
  "Twilio": `SK${hex(32)}`,
  "Vault": `hvs.${url64(90)}`,
});

const SETTINGS = [
  (value) => `Staging still runs on ${value} until Friday.`,
  (value) => `- Use \`${value}\` for the smoke test`,
  (value) => `\`\`\`sh\nexport UPSTREAM="${value}"\n\`\`\``,
  (value) => `The log ends with ${JSON.stringify({ level: "debug", sent: value })}`,
  (value) => `| staging | ${value} | rotate in May |`,
];

/** Kinds that only their place gives away, each in the places where it is met. */
const unmarked = ({ alnum, base64, encoded, hex, lower, password, uuid }) => ({
  "AWS secret key": [
    `aws_secret_access_key = ${base64(40)}`,
    `"SecretAccessKey": "${base64(40)}",`,
    `export AWS_SECRET_ACCESS_KEY=${base64(40)}`,
  ],
  "Basic header": [
    `Authorization: Basic ${encoded(`deploy:${password()}`)}`,
    `curl -H 'authorization: Basic ${encoded(`ci:${alnum(20)}`)}' https://example.com`,
    `{"auths": {"registry.example.com": {"auth": "${encoded(`ci:${alnum(20)}`)}"}}}`,
  ],
  "bearer or token header": [
    `Authorization: Bearer ${alnum(40)}`,
    `-H "Authorization: token ${hex(40)}"`,
    `X-Auth-Token: ${lower(32)}`,
  ],
  "Cloudflare": [`CLOUDFLARE_API_TOKEN=${alnum(40)}`, `api_token = "${alnum(40)}"`, `The API token is ${alnum(40)}.`],
  "Datadog": [`DD_API_KEY=${hex(32)}`, `DD_APP_KEY: ${hex(40)}`, `-H "DD-API-KEY: ${hex(32)}"`],
  "framework signing secret": [
    `SECRET_KEY_BASE=${hex(128)}`,
    `JWT_SECRET='${base64(43)}='`,
    `secret: "${alnum(32)}",`,
  ],
  "Heroku UUID": [`HEROKU_API_KEY=${uuid()}`, `token: ${uuid()}`, `//registry.example.com/:_authToken=${uuid()}`],
  "OAuth client secret": [
    `client_secret=${alnum(32)}&grant_type=client_credentials`,
    `clientSecret: '${hex(40)}'`,
    `login --client-secret ${alnum(40)}`,
  ],
  "password in a command": [
    `mysql -h db -u shop -p${password()} shop`,
    `curl -u admin:${password()} https://example.com/health`,
    `redis-cli -h cache -a ${password()} ping`,
    `CREATE ROLE shop WITH PASSWORD '${password()}';`,
  ],
  "password in a setting": [
    `PGPASSWORD=${password()} psql shop`,
    `spring.datasource.password=${password()}`,
    `Server=db;User Id=sa;Pwd=${password()};`,
    `<password>${password()}</password>`,
  ],
  "password in a sentence": [
    `The admin password is ${password()} for now.`,
    `I reset the password to \`${password()}\`.`,
    `**Password:** ${password()}`,
  ],
  "session cookie": [
    `Cookie: sessionid=${lower(32)}`,
    `Set-Cookie: JSESSIONID=${hex(32).toUpperCase()}; Path=/`,
    `curl --cookie "theme=dark; PHPSESSID=${hex(32)}" https://example.com`,
  ],
});

/** `{kind, text}` for each kind in each of its settings. */
export function casesOf(alone, placed) {
  return [
    ...Object.entries(alone).flatMap(([kind, value]) => SETTINGS.map((set) => ({ kind, value, text: set(value) }))),
    ...Object.entries(placed).flatMap(([kind, texts]) => texts.map((text) => ({ kind, text }))),
  ];
}

export const credentials = (seed = 1) => casesOf(marked(drawing(seed)), unmarked(drawing(seed + 1)));
