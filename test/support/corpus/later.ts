// Model-labelled, like later.txt: smaller issuers, code, and notes to the next worker.
import { casesOf } from "./credentials.ts";
import { drawing, pem } from "./drawing.ts";

const marked = ({ alnum, base64, digits, hex, lower, password, upper, url64 }) => ({
  "Apify": `apify_api_${alnum(36)}`,
  "Asana": `2/${digits(16)}/${digits(16)}:${hex(32)}`,
  "Azure Service Bus": `Endpoint=sb://shop.example.com/;SharedAccessKeyName=send;SharedAccessKey=${base64(43)}=`,
  "Cerebras": `csk-${lower(48)}`,
  "Clerk": `sk_test_${alnum(42)}`,
  "DeepSeek": `sk-${hex(32)}`,
  "Duffel": `duffel_live_${url64(43)}`,
  "EC private key": pem("EC PRIVATE KEY", `MHc${base64(160)}`),
  "Elasticsearch URL": `https://elastic:${alnum(24)}@search.example.com:9243`,
  "ElevenLabs": `sk_${hex(48)}`,
  "Fireworks": `fw_${alnum(24)}`,
  "GitHub OAuth": `gho_${alnum(36)}`,
  "Prefect": `pnu_${alnum(36)}`,
  "proxy URL": `socks5://crawler:${password()}@10.1.2.3:1080`,
  "Slack user": `xoxp-${digits(12)}-${digits(12)}-${digits(13)}-${hex(32)}`,
  "Snowflake URL": `snowflake://ETL_${upper(4)}:${password()}@shop-eu/analytics`,
  "SQL Server string": `Server=tcp:db.example.com,1433;User ID=shop;Password=${password()};Encrypt=true`,
  "Typeform": `tfp_${alnum(44)}_${alnum(14)}`,
  "Xata": `xau_${alnum(33)}`,
  "Zoho": `1000.${hex(32)}.${hex(32)}`,
});

const unmarked = ({ alnum, base64, encoded, hex, lower, password, upper, url64, uuid }) => ({
  "Ansible": [`ansible_become_pass: ${password()}`, `vault_db_password: "${alnum(20)}"`],
  "Azure OpenAI": [`-H "api-key: ${hex(32)}"`, `AZURE_OPENAI_KEY=${alnum(84)}`],
  "Codecov": [`CODECOV_TOKEN="${uuid()}"`, `bash uploader -t ${uuid()}`],
  "code": [
    `const STRAPI_TOKEN = "${hex(128)}";`,
    `conn = connect(host="db", user="etl", password="${password()}")`,
    `requests.get(url, auth=("ci", "${password()}"))`,
    `let signing_secret = "${lower(32)}".to_string();`,
    `headers: { "x-hasura-admin-secret": "${alnum(64)}" }`,
  ],
  "compose file": [
    `- MINIO_ROOT_PASSWORD=${password()}`,
    `MEILI_MASTER_KEY: ${url64(43)}`,
    `NEO4J_AUTH=neo4j/${password()}`,
  ],
  "Elastic header": [`Authorization: ApiKey ${encoded(`${url64(20)}:${url64(22)}`)}`],
  "Gradle": [`storePassword '${password()}'`, `ossrhPassword=${base64(44)}`],
  "note to the next worker": [
    `Staging login: qa@example.com, password ${password()}`,
    `Temporary creds from ops: ${upper(20)} / ${base64(40)}`,
    `Got a fresh token (${alnum(36)}), valid until Monday.`,
    `The Grafana password was changed to ${password()} yesterday.`,
    `Bot token:\n${alnum(46)}`,
    `W&B key: ${hex(40)}`,
  ],
  "pgpass": [`db.example.com:5432:shop:shop:${password()}`],
  "PowerShell": [`$env:API_TOKEN = '${alnum(32)}'`, `ConvertTo-SecureString "${password()}" -AsPlainText -Force`],
  "query string": [`GET /v1/forecast?q=Brno&appid=${hex(32)}`, `GET /v2/items?access_token=${alnum(40)} 200`],
  "shell": [
    `az login --service-principal -u ${uuid()} -p ${alnum(34)}`,
    `ngrok config add-authtoken ${alnum(27)}_${alnum(21)}`,
    `aws configure set aws_secret_access_key ${base64(40)}`,
    `helm install shop --set auth.rootPassword=${password()}`,
  ],
  "STS output": [`"SessionToken": "IQoJb3JpZ2luX2Vj${base64(400)}"`],
  "Terraform": [`master_password = "${password()}"`, `  + client_secret = "${url64(40)}"`],
});

export const laterCredentials = (seed = 5) => casesOf(marked(drawing(seed)), unmarked(drawing(seed + 1)));
