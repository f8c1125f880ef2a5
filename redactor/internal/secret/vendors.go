package secret

import (
	b64 "encoding/base64"
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// format is how a vendor writes a token: one of the prefixes, and then from
// shortest to longest characters of the alphabet.
type format struct {
	name              string
	prefixes          string
	alphabet          *scan.Set
	shortest, longest int
}

// open is the longest of a format whose prefix is evidence enough. Vendors
// lengthen their tokens without notice.
const open = 0

// formats needs no order. Each token must hold a run of scan.MinToken letters,
// digits, dashes and underscores, at most maxLead bytes from its start.
var formats = []format{
	// Models and the tools around them.
	{"anthropic", "sk-ant-", urlSafe, 20, open},
	{"anyscale", "esecret_", base62, 20, open},
	{"bedrock", "ABSK", base64, 100, open},
	{"bedrock", "bedrock-api-key-", base64, 28, open},
	{"cerebras", "csk-", base62, 40, open},
	{"e2b", "e2b_", hex, 40, open},
	{"elevenlabs", "sk_", base62, 28, open},
	{"firecrawl", "fc-", hex, 32, 32},
	{"fireworks", "fw_", base62, 22, 32},
	{"groq", "gsk_", base62, 40, open},
	{"helicone", "pk-helicone- sk-helicone-", urlSafe, 28, open},
	{"hugging-face", "hf_ api_org_", base62, 30, open},
	{"hugging-face", "hf_oauth_ hf_jwt_", dotted, 30, open},
	{"jina", "jina_", urlSafe, 56, open},
	{"langfuse", "sk-lf-", hexDashed, 36, open},
	{"langsmith", "lsv2_pt_ lsv2_sk_ ls__", snake, 32, open},
	{"llama-cloud", "llx-", base62, 40, open},
	{"nvidia", "nvapi-", urlSafe, 40, open},
	{"openai", "sk-proj- sk-svcacct- sk-admin- sk-None-", urlSafe, 16, open},
	{"openai", "sess-", base62, 40, 48},
	{"openai-style", "sk-", urlSafe, 20, open}, // also DeepSeek, Moonshot, Qwen, Stability and LiteLLM
	{"openrouter", "sk-or-", urlSafe, 32, open},
	{"perplexity", "pplx-", base62, 40, open},
	{"pinecone", "pcsk_ pckey_", snake, 40, open},
	{"replicate", "r8_", base62, 37, 40},
	{"runpod", "rpa_", base62, 40, open},
	{"tavily", "tvly-", urlSafe, 28, open},
	{"together", "tgp_v1_", urlSafe, 40, open},
	{"voyage", "pa-", urlSafe, 43, 43},
	{"wandb", "wandb_v1_", snake, 40, open},
	{"xai", "xai-", base62, 40, open},

	// Clouds, hosting and databases.
	{"aiven", "AVNS_", urlSafe, 16, open},
	{"alibaba", "LTAI", base62, 12, 24},
	{"aws", "AKIA ASIA ABIA ACCA", upper, 16, 16},
	{"aws", "A3T", upper, 17, 17},
	{"aws-session", "IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz", base64, 60, open},
	{"clickhouse", "4b1d", base62, 38, 38},
	{"cloudflare", "v1.0-", hexDashed, 171, open},
	{"cloudflare", "cfk_ cfut_ cfat_", base62, 40, open},
	{"databricks", "dapi dose", hexDashed, 32, 35},
	{"defined-networking", "dnkey-", padded, 79, open},
	{"digitalocean", "doo_v1_ dop_v1_ dor_v1_", hex, 64, open},
	{"fly", "fo1_", urlSafe, 43, open},
	{"fly", "fm1a_ fm1r_ fm2_", base64, 100, open},
	{"google", "AIza", urlSafe, 35, open},
	{"google-oauth", "GOCSPX-", urlSafe, 24, open},
	{"google-oauth", "ya29. 1//0 AQ.Ab", dotted, 30, open},
	{"heroku", "HRKU-", urlSafe, 36, open},
	{"neon", "napi_", base62, 48, open},
	{"neon", "npg_", base62, 12, 16},
	{"netlify", "nfp_ nfc_ nfo_ nfu_ nfb_", base62, 36, open},
	{"openshift", "sha256~", urlSafe, 43, open},
	{"planetscale", "pscale_tkn_ pscale_oauth_ pscale_pw_", dotted, 32, open},
	{"pulumi", "pul-", hex, 40, open},
	{"render", "rnd_", base62, 28, 32},
	{"scalingo", "tk-us-", urlSafe, 48, open},
	{"supabase", "sbp_ sb_secret_", urlSafe, 30, open},
	{"tailscale", "tskey-", urlSafe, 20, open},
	{"tencent", "AKID", base62, 32, 32},
	{"vercel", "vcp_ vck_ vci_ vca_ vcr_ vercel_blob_rw_", snake, 40, open},
	{"yandex", "AQVN", urlSafe, 35, 38},
	{"yandex", "YC", urlSafe, 38, 38},
	{"yandex", "t1.", dotted, 88, open},
	{"yandex", "y0_", urlSafe, 50, open},

	// Source, builds and packages.
	{"artifactory", "AKCp", base62, 69, open},
	{"artifactory", "cmVmd", base62, 59, 59},
	{"atlassian", "ATATT3 ATCTT3", padded, 100, open},
	{"bitbucket", "ATBB", base62, 28, 36},
	{"buildkite", "bkua_ bkct_", base62, 40, open},
	{"circleci", "CCIPAT_ CCIPRJ_", snake, 40, open},
	{"clojars", "CLOJARS_ clojars_", base62, 60, open},
	{"docker", "dckr_pat_ dckr_oat_", urlSafe, 24, open},
	{"github", "ghp_ gho_ ghu_ ghs_ ghr_", base62, 20, open},
	{"github", "github_pat_", snake, 36, open},
	{"gitlab", "glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glffct- glimt- glagent- gloas- glsoat- glwt-", dotted, 20, open},
	{"gitlab", "GR1348941", urlSafe, 20, open},
	{"harness", "pat. sat.", dotted, 68, open},
	{"infracost", "ico-", base62, 32, 32},
	{"npm", "npm_", base62, 36, open},
	{"nuget", "oy2", base62, 43, 43},
	{"octopus", "API-", upper, 26, 32},
	{"postman", "PMAK-", hexDashed, 59, open},
	{"prefect", "pnu_ pnb_", base62, 36, open},
	{"pypi", "pypi-Ag", urlSafe, 50, open},
	{"readme", "rdme_", base62, 70, open},
	{"rubygems", "rubygems_", hex, 48, open},
	{"sonar", "squ_ sqp_ sqa_", padded, 40, 40},
	{"sourcegraph", "sgp_ sgd_ slk_", snake, 40, open},

	// Monitoring.
	{"axiom", "xaat- xapt-", hexDashed, 36, open},
	{"dynatrace", "dt0c01. dt0s01. dt0s02. dt0s16.", dotted, 72, open},
	{"grafana", "eyJrIjoi", base64, 60, open},
	{"grafana", "glc_", base64, 32, open},
	{"grafana", "glsa_", snake, 41, open},
	{"honeycomb", "hcaik_ hcxik_ hcbik_", base62, 58, open},
	{"logfire", "pylf_v1_", snake, 40, open},
	{"new-relic", "NRAK- NRII- NRJS- NRAA- NRIQ-", urlSafe, 19, open},
	{"posthog", "phx_", base62, 40, open},
	{"sentry", "sntrys_", opaque, 60, open},
	{"sentry", "sntryu_ sntrya_ sntryi_", hex, 64, open},

	// Identity and vaults.
	{"1password", "A3-", upperDash, 36, 38},
	{"1password", "ops_eyJ", opaque, 100, open},
	{"age", "AGE-SECRET-KEY-1", upper, 58, open},
	{"doppler", "dp.pt. dp.st. dp.ct. dp.sa. dp.scim. dp.audit.", dotted, 40, open},
	{"intra42", "s-s4t2ud- s-s4t2af-", hex, 64, open},
	{"jwt-in-base64", encodedHeaders(), opaque, 32, open}, // starts with alg, typ or kid
	{"vault", "hvs. hvb. hvr.", urlSafe, 24, open},
	{"vault", "s.", base62, 24, 24},

	// Payments and shops.
	{"amazon-mws", "amzn.mws.", hexDashed, 36, open},
	{"duffel", "duffel_test_ duffel_live_", padded, 43, open},
	{"easypost", "EZAK EZTK", base62, 54, open},
	{"flutterwave", "FLWSECK_TEST- FLWPUBK_TEST- FLWSECK- FLWPUBK-", urlSafe, 12, open},
	{"lob", "live_ test_", hex, 35, 35},
	{"lob", "live_pub_ test_pub_", hex, 31, 31},
	{"plaid", "access-sandbox- access-development- access-production-", hexDashed, 36, open},
	{"razorpay", "rzp_live_ rzp_test_", base62, 14, open},
	{"settlemint", "sm_aat_ sm_pat_ sm_sat_", base62, 16, open},
	{"shippo", "shippo_live_ shippo_test_", hex, 40, open},
	{"shopify", "shpat_ shpca_ shppa_ shpss_", hex, 32, open},
	{"square", "sq0atp- sq0csp-", urlSafe, 22, open},
	{"square", "EAAA", urlSafe, 22, 60},
	{"stripe", "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", base62, 10, open},
	{"stripe", "whsec_", base64, 24, open},

	// Messages, documents and the rest.
	{"adobe", "p8e-", urlSafe, 32, 32},
	{"brevo", "xkeysib- xsmtpsib-", urlSafe, 64, open},
	{"contentful", "CFPAT-", urlSafe, 40, open},
	{"dropbox", "sl.", dotted, 130, open},
	{"facebook", "EAA", base62, 90, open},
	{"figma", "figd_", urlSafe, 40, open},
	{"frame-io", "fio-u-", padded, 64, open},
	{"hubspot", "pat-na1- pat-na2- pat-eu1-", hexDashed, 36, open},
	{"linear", "lin_api_ lin_oauth_", base62, 40, open},
	{"mailgun", "key- pubkey-", hex, 32, 32},
	{"mapbox", "pk.eyJ sk.eyJ tk.eyJ", dotted, 60, open},
	{"notion", "ntn_ secret_", base62, 43, 50},
	{"resend", "re_", snake, 33, 33},
	{"sendgrid", "SG.", dotted, 60, open},
	{"slack", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- xoxe- xoxc- xapp-", urlSafe, 8, open},
	{"slack", "xoxe.xoxb- xoxe.xoxp-", urlSafe, 100, open},
	{"slack", "xoxd-", opaque, 40, open},
	{"twilio", "SK", hex, 32, 32},
	{"twitter", "AAAAAAAAAAAAAAAAAAAAA", base64, 80, 110},
	{"typeform", "tfp_", dotted, 40, open},
}

// vendorNames are of vendors whose tokens have no prefix, so that only the
// name in the key tells them from ids.
const vendorNames = `adafruit adobe airtable algolia alibaba artifactory asana atlassian beamer bintray bitbucket bittrex
	cloudflare codecov co_api cohere coinbase confluence confluent contentful contribsys datadog discord droneci dropbox etsy facebook
	fastly finicity finnhub flickr freshbooks gitter gocardless heroku hubspot intercom jfrog jira kraken kucoin launchdarkly
	linear linked_in linkedin lob looker mailchimp mailgun mapbox mattermost meraki message_bird messagebird netlify new_relic
	newrelic new_york_times newyorktimes nytimes okta plaid private_ai privateai rapidapi sendbird sentry snyk snykapi snykoauth sonar sonarlogin sourcegraph squarespace
	sumo sumologic telegram travis twitch twitter typeform xray yandex zendesk`

// encodedHeaders returns how a JWT starts once it is encoded again, for each
// member that its header may start with. Other JSON is decoded and screened.
func encodedHeaders() (prefixes string) {
	// The last character would depend on the next byte.
	encode := func(s string) string { return b64.RawStdEncoding.EncodeToString([]byte(s))[:len(s)*8/6] }
	for member := range strings.FieldsSeq(`alg apu apv aud b64 crit cty enc epk iss iv jku jwk key_ops kid kty nonce p2c p2s ppt
		sub svt tag typ url use ver version x x5c x5t x5t#S256 x5u zip`) {
		prefixes += encode(encode(`{"`+member+`"`)) + " "
	}
	return prefixes
}
