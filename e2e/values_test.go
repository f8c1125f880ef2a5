package e2e

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/e2e/internal/rig"
)

// screenSpan returns, as JSON, what a collector with these settings exports of a span with these members.
func screenSpan(t *testing.T, members string, settings ...string) string {
	t.Helper()
	var inbox rig.Inbox
	at := newPorts()
	start(t, at.config(append([]string{screenAll(newBackend(t, inbox.Add))}, settings...)...))
	request := `{"resourceSpans":[{"scopeSpans":[{"spans":[{` + members + `}]}]}]}`
	require.NoError(t, rig.Post(at.http, "traces", "application/json", []byte(request)))
	exported, err := only(t, &inbox).JSON()
	require.NoError(t, err)
	return string(exported)
}

func textAttribute(key, text string) string {
	quoted, _ := json.Marshal(text)
	return fmt.Sprintf(`{"key":%q,"value":{"stringValue":%s}}`, key, quoted)
}

func TestRedactionKeepsDataValid(t *testing.T) {
	t.Parallel()
	exported := screenSpan(t, `"traceState":"a=1,user=jo@example.com,b=2","attributes":[
		{"key":"jo@example.com","value":{"intValue":"4929362668414299"}},
		{"key":"al@example.com","value":{"doubleValue":4111111111111111}}]`)
	assert.Contains(t, exported, `"traceState":"a=1,user=<EMAIL_ADDRESS>,b=2"`)
	assert.Contains(t, exported, `{"key":"<EMAIL_ADDRESS>","value":{"stringValue":"<CREDIT_CARD>"}}`)
	assert.Contains(t, exported, `{"key":"<EMAIL_ADDRESS>_2","value":{"stringValue":"<CREDIT_CARD>"}}`)
}

func TestNamesInEachLanguage(t *testing.T) {
	t.Parallel()
	sentences := [][2]string{
		{"Please send the invoice to %s today.", "Marlene Whitford"},
		{"Bitte schicken Sie die Rechnung an %s in Bonn.", "Jürgen Bachmeier"},
		{"Merci d'envoyer la facture à %s demain.", "Hélène Delacroix"},
		{"Por favor, envía la factura a %s mañana.", "Lucía Valverde"},
		{"Por favor, envie a fatura para %s amanhã.", "João Figueiredo"},
		{"Stuur de factuur morgen naar %s alstublieft.", "Sanne van Dijk"},
		{"Send venligst regningen til %s i morgen.", "Søren Vestergaard"},
		{"Skicka fakturan till %s i morgon.", "Åsa Lindqvist"},
		{"请把发票寄给%s，谢谢。", "陈静怡"},
		{"청구서를 %s 씨에게 보내 주세요.", "박지훈"},
	}
	attributes := textAttribute("gen_ai.request.model", "claude-sonnet")
	for i, s := range sentences {
		attributes += "," + textAttribute(fmt.Sprint("note.", i), fmt.Sprintf(s[0], s[1]))
	}
	exported := screenSpan(t, `"attributes":[`+attributes+`]`)
	for _, s := range sentences {
		assert.Contains(t, exported, fmt.Sprintf(s[0], "<PERSON>"))
	}
	assert.Contains(t, exported, "claude-sonnet")
}

func TestNameThreshold(t *testing.T) {
	t.Parallel()
	doubtful := `"attributes":[` + textAttribute("note", "Use the Adam optimizer.") + `]`
	assert.Contains(t, screenSpan(t, doubtful), "the Adam optimizer")
	assert.Contains(t, screenSpan(t, doubtful, "yaml:processors::pii_redaction::name_threshold: 0.001"), "<PERSON>")
}
