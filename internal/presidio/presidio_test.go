package presidio

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/redactor"
)

type object = map[string]any

func handlerWith(t testing.TB, options redactor.Options) http.Handler {
	handler, err := NewHandler(options)
	require.NoError(t, err)
	return handler
}

func send(handler http.Handler, method, path, body string) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequest(method, path, strings.NewReader(body)))
	return recorder
}

func post[Reply any](t *testing.T, handler http.Handler, path string, request object) (reply Reply) {
	body, err := json.Marshal(request)
	require.NoError(t, err)
	response := send(handler, http.MethodPost, path, string(body))
	require.Equal(t, http.StatusOK, response.Code, response.Body.String())
	require.NoError(t, json.Unmarshal(response.Body.Bytes(), &reply))
	return reply
}

// found returns "ENTITY value" for each result, cutting the text as a Python client would.
func found(t *testing.T, handler http.Handler, request object) (values []string) {
	text := []rune(request["text"].(string))
	for _, r := range post[[]result](t, handler, "/analyze", request) {
		values = append(values, r.Entity+" "+string(text[r.Start:r.End]))
	}
	return values
}

func zip(extra object) []object {
	r := object{"supported_entity": "Zip code", "patterns": []object{{"regex": `\b\d{5}\b`, "score": 0.01}}, "context": []string{"zip"}}
	for key, value := range extra {
		r[key] = value
	}
	return []object{r}
}

func TestABodyMayStartWithAByteOrderMark(t *testing.T) {
	response := send(handlerWith(t, redactor.Options{}), http.MethodPost, "/analyze", "\ufeff"+`{"text": "ann@example.com"}`)
	require.Contains(t, response.Body.String(), "EMAIL_ADDRESS")
}

func TestAnalyze(t *testing.T) {
	handler := handlerWith(t, redactor.Options{})
	const email, card = "EMAIL_ADDRESS ann@example.com", "CREDIT_CARD 4111 1111 1111 1111"
	const both = "😀 请写信 ann@example.com 👍🏽 4111 1111 1111 1111"
	for name, tc := range map[string]struct {
		request object
		want    []string
	}{
		"code points":       {object{"text": both, "language": "en"}, []string{email, card}},
		"empty":             {object{"text": ""}, nil},
		"entities":          {object{"text": both, "entities": []string{"CREDIT_CARD"}}, []string{card}},
		"no entities":       {object{"text": both, "entities": []string{}}, []string{email, card}},
		"inside another":    {object{"text": `{"password":"ann@example.com"}`, "entities": []string{"EMAIL_ADDRESS"}}, []string{email}},
		"allow list":        {object{"text": both, "allow_list": []string{"ann@example.com"}}, []string{card}},
		"allow pattern":     {object{"text": both, "allow_list": []string{"@EXAMPLE"}, "allow_list_match": "regex"}, []string{card}},
		"no context":        {object{"text": "it is 536221987"}, nil},
		"context":           {object{"text": "it is 536221987", "context": []string{"ssn"}}, []string{"US_SSN 536221987"}},
		"context only adds": {object{"text": "4111111111111111", "context": []string{"order", "id"}}, []string{"CREDIT_CARD 4111111111111111"}},
		"context and prose": {object{"text": "how do I reset it?", "context": []string{"password"}}, nil},
		"ad hoc":            {object{"text": "at 10023", "ad_hoc_recognizers": zip(nil)}, []string{"Zip code 10023"}},
		"ad hoc too weak":   {object{"text": "at 10023", "ad_hoc_recognizers": zip(nil), "score_threshold": 0.4, "entities": []string{"Zip code"}}, nil},
		"boost in text":     {object{"text": "zip 10023", "ad_hoc_recognizers": zip(nil), "score_threshold": 0.4}, []string{"Zip code 10023"}},
		"boost in request":  {object{"text": "at 10023", "ad_hoc_recognizers": zip(nil), "score_threshold": 0.4, "context": []string{"ZIP"}}, []string{"Zip code 10023"}},
		"other language":    {object{"text": "at 10023", "language": "en", "ad_hoc_recognizers": zip(object{"supported_language": "de"})}, nil},
		"deny list":         {object{"text": "ask the Baron", "ad_hoc_recognizers": zip(object{"deny_list": []string{"baron"}})}, []string{"Zip code Baron"}},
		"weak over strong": {object{"text": "to ann@example.com", "score_threshold": 0.5, "ad_hoc_recognizers": zip(object{
			"patterns": []object{{"regex": `to \S+`, "score": 0.1}}})}, []string{email}},
		"too deep to screen": {object{"text": strings.Repeat("[", 100), "allow_list": []string{strings.Repeat("[", 100)}}, []string{"WITHHELD " + strings.Repeat("[", 100)}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, found(t, handler, tc.request)) })
	}
}

func TestAnalyzeList(t *testing.T) {
	lists := post[[][]result](t, handlerWith(t, redactor.Options{}), "/analyze", object{"text": []string{"nothing", "é ann@example.com"}})
	require.Len(t, lists, 2)
	assert.Equal(t, []result{}, lists[0])
	assert.Equal(t, 2, lists[1][0].Start)
}

func TestSettingsApply(t *testing.T) {
	handler := handlerWith(t, redactor.Options{
		ExcludeEntities: []string{"CREDIT_CARD"},
		Custom:          []redactor.Custom{{Entity: "PROJECT", Terms: []string{"Bluebird"}}},
		Operators:       map[string]redactor.Operator{"DEFAULT": {Type: "number"}},
		Fields:          []redactor.FieldRule{{Keys: []string{"to"}, Action: redactor.ActionDrop}},
	})
	const text = `Bluebird {"to":"a@example.com"}`
	assert.Equal(t, []string{"PROJECT Bluebird", "EMAIL_ADDRESS a@example.com"}, found(t, handler, object{"text": text}))
	assert.Equal(t, []string{"EMAIL_ADDRESS a@example.com"}, found(t, handler, object{"text": text, "entities": []string{"EMAIL_ADDRESS"}}))
	assert.Equal(t, []string{"PROJECT Bluebird"}, found(t, handler, object{"text": text, "entities": []string{"PROJECT"}}))

	supported := send(handler, http.MethodGet, "/supportedentities?language=en", "").Body.String()
	assert.Contains(t, supported, `"PROJECT"`)
	assert.NotContains(t, supported, `"CREDIT_CARD"`)
	assert.Equal(t, http.StatusBadRequest, send(handler, http.MethodPost, "/analyze", `{"text":"","entities":["CREDIT_CARD"]}`).Code)

	reply := post[anonymizeReply](t, handler, "/anonymize", object{"text": "a,b,a", "analyzer_results": []object{span("X", 0, 1), span("X", 2, 3), span("X", 4, 5)}})
	assert.Equal(t, "<X_1>,<X_2>,<X_1>", reply.Text)
}

func span(entity string, start, end int) object {
	return object{"entity_type": entity, "start": start, "end": end, "score": 0.5}
}

func TestAnonymize(t *testing.T) {
	handler := handlerWith(t, redactor.Options{})
	two := []object{span("A", 2, 4), span("B", 5, 8)}
	for name, tc := range map[string]struct {
		spans    []object
		operator object
		want     string
	}{
		"default":          {two, nil, "😀 <A> <B>!"},
		"nothing":          {[]object{}, nil, "😀 小明 abc!"},
		"replace":          {two, object{"type": "replace", "new_value": "某人"}, "😀 某人 <B>!"},
		"redact":           {two, object{"type": "redact"}, "😀  <B>!"},
		"keep":             {two, object{"type": "keep"}, "😀 小明 <B>!"},
		"mask":             {two, object{"type": "mask", "masking_char": "*", "chars_to_mask": 1, "from_end": true}, "😀 小* <B>!"},
		"mask all":         {two, object{"type": "mask", "masking_char": "*", "chars_to_mask": 99, "from_end": false}, "😀 ** <B>!"},
		"joined by spaces": {[]object{span("A", 5, 8), span("A", 2, 4)}, nil, "😀 <A>!"},
		"contained":        {[]object{span("A", 3, 4), span("B", 2, 8)}, nil, "😀 <B>!"},
		"partial overlap":  {[]object{span("A", 2, 6), span("B", 5, 8)}, nil, "😀 <A><B>!"},
	} {
		t.Run(name, func(t *testing.T) {
			request := object{"text": "😀 小明 abc!", "analyzer_results": tc.spans}
			if tc.operator != nil {
				request["anonymizers"] = object{"A": tc.operator}
			}
			reply := post[anonymizeReply](t, handler, "/anonymize", request)
			assert.Equal(t, tc.want, reply.Text)
			for i, item := range reply.Items {
				assert.Equal(t, item.Text, string([]rune(reply.Text)[item.Start:item.End]))
				assert.True(t, i == 0 || item.End <= reply.Items[i-1].Start, "last first")
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	handler := handlerWith(t, redactor.Options{})
	pattern := func(regex string) string {
		return `{"text":"private","ad_hoc_recognizers":[{"supported_entity":"X","patterns":[{"score":1,"regex":"` + regex + `"}]}]}`
	}
	operator := func(config string) string {
		return `{"text":"private","analyzer_results":[],"anonymizers":{"DEFAULT":` + config + `}}`
	}
	many := `{"text":"private","ad_hoc_recognizers":[` + strings.Repeat(`{"supported_entity":"X","deny_list":["x"]},`, maxRecognizers) + `{"supported_entity":"X","deny_list":["x"]}]}`
	for _, tc := range []struct {
		path, body string
		status     int
		says       string
	}{
		{"/analyze", `{"text":private}`, 400, "not valid JSON"},
		{"/analyze", `"private"`, 400, "JSON object"},
		{"/analyze", "{\"text\":\"private jos\xe9@example.com\"}", 400, "not UTF-8"},
		{"/analyze", `{}`, 400, `"text"`},
		{"/analyze", `{"text":["private",1]}`, 400, `"text"`},
		{"/analyze", `{"text":"","entities":"private"}`, 400, `"entities"`},
		{"/analyze", `{"text":"private","entities":["PERSON","LOCATION","NRP"]}`, 400, "LOCATION, NRP"},
		{"/analyze", `{"text":"private","score_threshold":2}`, 400, "score_threshold"},
		{"/analyze", `{"text":"private","allow_list":["("],"allow_list_match":"regex"}`, 400, "allow_list"},
		{"/analyze", pattern(`(?<=a)b`), 400, "RE2"},
		{"/analyze", pattern(`x*`), 400, "empty"},
		{"/analyze", pattern(`(abcdefgh){900}`), 400, "too large"},
		{"/analyze", pattern(strings.Repeat("x", maxPatternBytes+1)), 400, "bytes"},
		{"/analyze", many, 400, "limits"},
		{"/analyze", strings.Repeat(" ", maxBodyBytes+1), 413, "over"},
		{"/anonymize", `{"text":"private"}`, 422, "analyzer_results"},
		{"/anonymize", `{"text":"private","analyzer_results":[{"entity_type":"X","start":0,"end":8,"score":1}]}`, 422, "not within"},
		{"/anonymize", `{"text":"private","analyzer_results":[{"entity_type":"X","end":1,"score":1}]}`, 422, `"start"`},
		{"/anonymize", operator(`{"type":"encrypt","key":"private"}`), 422, `"encrypt"`},
		{"/anonymize", operator(`{"type":"hash","hash_type":"md5"}`), 422, `"md5"`},
		{"/anonymize", operator(`{"type":"hash","salt":"private"}`), 422, "salt"},
		{"/anonymize", operator(`{"type":"mask"}`), 422, "masking_char"},
		{"/health", ``, 405, "GET"},
		{"/deanonymize", `{}`, 404, "no such"},
	} {
		response := send(handler, http.MethodPost, tc.path, tc.body)
		var reply struct{ Error string }
		require.NoError(t, json.Unmarshal(response.Body.Bytes(), &reply))
		assert.Equal(t, tc.status, response.Code, reply.Error)
		assert.Contains(t, reply.Error, tc.says)
		assert.NotContains(t, reply.Error, "private")
	}
	assert.Equal(t, http.StatusOK, send(handler, http.MethodGet, "/health", "").Code)
}

func TestRecipesAreCompiledOnce(t *testing.T) {
	d, err := newDetectors(redactor.Options{})
	require.NoError(t, err)
	r := recipe{AdHoc: []redactor.Custom{{Entity: "X", Pattern: `x\d`}}}
	first, err := d.get(r)
	require.NoError(t, err)
	second, err := d.get(r)
	require.NoError(t, err)
	assert.Same(t, first, second)
}

func FuzzRequests(f *testing.F) {
	f.Add(`{"text":["é a@b.co"],"context":["ssn"],"ad_hoc_recognizers":[{"supported_entity":"X","patterns":[{"score":1,"regex":"é"}]}]}`)
	f.Add(`{"text":"a b c","analyzer_results":[{"entity_type":"X","start":0,"end":3,"score":1},{"entity_type":"Y","start":2,"end":5,"score":1}]}`)
	handler := handlerWith(f, redactor.Options{})
	f.Fuzz(func(t *testing.T, body string) {
		for _, path := range []string{"/analyze", "/anonymize"} {
			response := send(handler, http.MethodPost, path, body)
			require.Less(t, response.Code, 500)
			require.True(t, json.Valid(bytes.TrimSpace(response.Body.Bytes())))
		}
	})
}
