// Model-labelled, like harder.txt: pasted output, other tools' files and passing remarks. Some are beyond any pattern.
import { casesOf } from "./credentials.ts";
import { drawing, pem } from "./drawing.ts";

const marked = ({ alnum, base64, digits, hex, jwt, lower, password, url64, uuid }) => ({
  "Adafruit IO": `aio_${alnum(28)}`,
  "Braintree": `access_token$production$${lower(16)}$${hex(32)}`,
  "ClickHouse URL": `clickhouse://default:${password()}@ch.example.com:9440/events`,
  "Cloudinary URL": `cloudinary://${digits(15)}:${url64(27)}@shop`,
  "Contentful": `CFPAT-${url64(43)}`,
  "Dynatrace": `dt0c01.${alnum(24).toUpperCase()}.${alnum(64).toUpperCase()}`,
  "encrypted PKCS 8 key": pem("ENCRYPTED PRIVATE KEY", base64(200)),
  "GitHub installation URL": `https://x-access-token:ghs_${alnum(36)}@github.com/shop/importer.git`,
  "GitLab runner": `glrt-t1_${url64(20)}`,
  "Google refresh token": `1//0g${url64(98)}`,
  "HubSpot": `pat-na1-${uuid()}`,
  "JDBC URL": `jdbc:postgresql://db.example.com/shop?user=shop&password=${password()}`,
  "magic link": `https://example.com/login?token=${url64(43)}`,
  "OpenRouter": `sk-or-v1-${hex(64)}`,
  "presigned S3 URL": `https://files.example.com/a.csv?X-Amz-Expires=3600&X-Amz-Signature=${hex(64)}`,
  "service-role JWT": jwt(),
  "Slack app": `xapp-1-A${digits(10)}-${digits(13)}-${hex(64)}`,
  "SMTP URL": `smtp://mailer%40example.com:${password()}@smtp.example.com:587`,
  "SQLAlchemy URL": `postgresql+asyncpg://etl:p%40ss${alnum(6)}@warehouse/main`,
  "Tavily": `tvly-dev-${alnum(32)}`,
});

const unmarked = ({ alnum, base64, digits, encoded, hex, lower, password, upper, uuid }) => ({
  "Algolia": [`ALGOLIA_ADMIN_KEY=${hex(32)}`, `algoliasearch("${upper(10)}", "${hex(32)}")`],
  "Django": [`SECRET_KEY = 'django-insecure-${lower(9)}#${lower(12)}(${lower(8)}^${lower(18)}'`],
  "Kubernetes secret": [`data:\n  password: ${encoded(password())}`, `- name: API_TOKEN\n  value: "${alnum(32)}"`],
  "Laravel": [`APP_KEY=base64:${base64(43)}=`],
  "Mistral": [`MISTRAL_API_KEY=${alnum(32)}`, `client = Mistral(api_key="${alnum(32)}")`],
  "netrc": [`machine api.example.com login ci password ${hex(24)}`],
  "one-time password seed": [`otpauth://totp/shop?secret=${upper(32)}&issuer=shop`],
  "passphrase": ["The keystore passphrase is \"purple monkey dishwasher\".", `keytool -list -storepass ${password()}`],
  "remark": [
    `Log in as admin / ${password()} on staging.`,
    `The token for the staging cluster is ${alnum(40)}`,
    `Use this key for now: ${alnum(32)}`,
    `New webhook secret (rotated today): ${hex(40)}`,
    `user: qa-bot, pass: ${password()}`,
  ],
  "settings file": [
    `"ClientSecret": "${alnum(40)}"`,
    `smtp_pass: '${password()}'`,
    `define('DB_PASSWORD', '${password()}');`,
    `ENV SONAR_TOKEN ${hex(40)}`,
    `  bindPassword: ${password()}`,
    `RAILS_MASTER_KEY=${hex(32)}`,
  ],
  "shell history": [
    `sshpass -p '${password()}' ssh ci@build`,
    `vercel deploy --token ${alnum(24)}`,
    `kubectl create secret generic db --from-literal=password=${password()}`,
    `gh secret set DEPLOY_TOKEN --body ${alnum(40)}`,
    `kubeadm join 10.0.0.2:6443 --token ${lower(6)}.${lower(16)}`,
  ],
  "Splunk": [`Authorization: Splunk ${uuid()}`],
  "Twilio auth token": [`TWILIO_AUTH_TOKEN=${hex(32)}`, `curl -u AC${hex(32)}:${hex(32)} https://example.com`],
  "wallet": [`PRIVATE_KEY=0x${hex(64)}`, `The deployer's private key is 0x${hex(64)}.`],
  "WireGuard": [`PrivateKey = ${base64(43)}=`, `PresharedKey = ${base64(43)}=`],
  "Wi-Fi": [`psk="${password()}"`, `The door code is ${digits(6)}.`],
});

export const harderCredentials = (seed = 3) => casesOf(marked(drawing(seed)), unmarked(drawing(seed + 1)));
