package links

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

var testHosts, _ = NewHosts([]string{"OK.example", "*.cdn.example"})

var unchanged = []string{
	"See [the docs](https://ok.example/a_(b)?c=d&e=f#g), then https://ok.example/x.",
	"![logo](https://img.cdn.example/logo.png \"Logo\") and <https://ok.example>",
	`<a href="https://ok.example:8443/" style="color: rgb(1,2,3)">a</a> data = a:b`,
	"[next](/page/2) [top](#top) [mail](mailto:help@ok.example)",
	"Map<String, List<Integer>> when x <y, online = true; f[i](x); <PERSON_1>",
	"[12:00]: status:ok, and the prefix https:// or www. alone",
	"请访问 https://ok.example/文档。然后继续",
	"sshd[12]: user=<PERSON_1> left\n[Agent]: **<PERSON_1>**, hello\nfor x in xs[1:]:\n  y<z",
	"Run `curl https://bad.example/v1` first.",
	"1. Add:\n\n   ```html\n   <script src=\"https://bad.example/a.js\"></script>\n   ```\n\nDone.",
}

var changed = map[string]string{
	"![a](https://bad.example/?d=1) b":                 "![a](#) b",
	"![a](https://ok.example/?d=<EMAIL_ADDRESS_1>) b":  "![a](#) b",
	"Go to https://ok.example/u/<PERSON_1>/edit.":      "Go to (link removed).",
	"Go to HTTPS://bad.example/a, or www.bad.example!": "Go to (link removed), or (link removed)!",
	"[a]( <//bad.example/a b> )":                       "[a]( <#> )",
	"![a][r]\n\n[r]:\n  //bad.example":                 "![a][r]\n\n[r]:\n  #",
	"> ![a](\n> //bad.example)":                        "> ![a](\n> #)",
	"[a](&#104;ttps&colon;//bad.example)":              "[a](#)",
	`[a](https\:\/\/bad.example)`:                      "[a](#)",
	"[a](https://ok.example@bad.example)":              "[a](#)",
	"[a](https://ok.example.bad.example)":              "[a](#)",
	"[a](https://cdn.example)":                         "[a](#)",
	"[a]: www.bad.example is up":                       "[a]: (link removed) is up",
	"f[a](www.bad.example/x y":                         "f[a]((link removed) y",
	"[a](javascript:go())":                             "[a](#)",
	"<https:bad.example>":                              "<(link removed)>",
	"https://ok.example。bad.example":                   "(link removed)。bad.example",
	`<IMG alt=">" SRC = '/\bad.example'>`:              `<IMG alt=">" SRC = '#'>`,
	"<img/src=//bad.example>":                          "<img/src=#>",
	"<img src=\"ht\ntps://bad.example\">":              `<img src="#">`,
	"> <img\n> src=//bad.example>":                     "> <img\n> src=#>",
	`<!-- <a b=" --><img src=//bad.example>">`:         `<!-- <a b=" --><img src=#>">`,
	`<img srcset="a.png, //bad.example 2x">`:           `<img srcset-removed="a.png, //bad.example 2x">`,
	`<p style="background:url(//bad.example)">`:        `<p style-removed="background:url(//bad.example)">`,
	`<img onerror=go()>`:                               `<img onerror-removed=go()>`,
	"<style>@import '//bad.example'</style>":           "&lt;style>@import '//bad.example'</style>",
	"<div>\n```\n<img src=//bad.example>\n```":         "<div>\n```\n<img src=#>\n```",
	"```\na\n```\n\n![a](//bad.example)\n\nb":          "```\na\n```\n\n![a](#)\n\nb",
}

var noHosts, _ = NewHosts(nil)

// withNoHosts gives the output when no list of hosts is set, or "" if that is the input.
var withNoHosts = map[string]string{
	"See [the docs](https://go.dev/doc), <https://go.dev> or http://localhost:3000.": "",
	`[www.go.dev](www.go.dev) <A class="x" href="https://go.dev">Go</a>`:             "",
	"Go[1] is fast!\n\n[1]: https://go.dev":                                          "",
	"![a](/a.png)\n\n[b](https://go.dev)":                                            "",
	"[a](https://go.dev/?to=<EMAIL_ADDRESS_1>) [b](javascript:go())":                 "[a](#) [b](#)",
	"![a](https://bad.example) ![[b](/c)](//bad.example)":                            "![a](#) ![[b](/c)](#)",
	"![r]\n\n[r]: //bad.example":                                                     "![r]\n\n[r]: #",
	"[r]: //bad.example\n\n![r]":                                                     "[r]: //bad.example\n\n! [r]",
	"<link href=//bad.example><link <a href=//bad.example><a src=//bad.example>":     "<link href=#><link <a href=#><a src=#>",
}

func whole(text string) string { return NewFilter(testHosts).Write(text, true) }

func inPieces(hosts Hosts, text string, size int) string {
	filter := NewFilter(hosts)
	var out strings.Builder
	for ; len(text) > size; text = text[size:] {
		out.WriteString(filter.Write(text[:size], false))
	}
	return out.String() + filter.Write(text, true)
}

func TestFilter(t *testing.T) {
	for _, text := range unchanged {
		require.Equal(t, text, whole(text))
	}
	for text, want := range changed {
		require.Equal(t, want, whole(text))
	}
}

func TestWithNoHostsOnlyLinksPass(t *testing.T) {
	for text, want := range withNoHosts {
		require.Equal(t, cmp.Or(want, text), inPieces(noHosts, text, 1))
	}
	none, err := NewHosts([]string{})
	require.NoError(t, err)
	require.Equal(t, "[a](#)", inPieces(none, "[a](https://go.dev)", 1))
}

func TestOverlongDestinationIsRefused(t *testing.T) {
	for _, text := range []string{
		"![a](https://ok.example/" + strings.Repeat("é", MaxURL) + ")",
		"<img src=" + strings.Repeat(" ", MaxURL) + "//bad.example>",
	} {
		require.Empty(t, renderedHosts(t, whole(text), true))
		require.Equal(t, whole(text), inPieces(testHosts, text, 100))
	}
}

func TestStreamGoesOnAfterALink(t *testing.T) {
	filter := NewFilter(testHosts)
	require.Equal(t, "See ", filter.Write("See https://bad.exa", false))
	require.Equal(t, "(link removed) and `", filter.Write("mple and `https://bad.example` too", false))
	require.Equal(t, "https://bad.example` too.\n\nNext.", filter.Write(".\n\nNext.", false))
}

func TestNewHostsRefusesURLs(t *testing.T) {
	_, err := NewHosts([]string{"https://ok.example/"})
	require.ErrorContains(t, err, `"https://ok.example/" is not a host name`)
}

// FuzzFilter checks the scanner against a real renderer and HTML tokenizer.
func FuzzFilter(f *testing.F) {
	for _, text := range unchanged {
		f.Add(text, uint8(0))
	}
	for text := range changed {
		f.Add(text, uint8(0))
	}
	f.Add("<stYle=\xb6($&00", uint8(0))      // a stray continuation byte after a one-byte edit
	f.Add("000<A0://bad.example>", uint8(7)) // an autolink with an unknown scheme
	f.Fuzz(func(t *testing.T, text string, size uint8) { checkAgainstRenderer(t, text, int(size)+1) })
}

func TestRandomMarkup(t *testing.T) {
	tokens := []string{
		"![a]", "[a]", "[a]:", "(", ")", "[", "]", "<", ">", "`", "```", "\n```\n", "\n~~~\n", "\n", "\n\n", " ", "    ", "\t", "\r", "> ", "- ", `\`, `"`, "'",
		"!", "<a ", "<link ", "href=", "<img ", "<div>", "<pre>", "</pre>", "<!--", "-->", "src=", "alt=", "=", "/", "|", "\n-|-\n", "*", "a", "&#47;", "https:", "https://ok.example",
		"//bad.example", "//bad.example", "https://bad.example", "(//bad.example)", "<img src=//bad.example>", "@bad.example", "www.bad.example",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text strings.Builder
		for range 2 + random.IntN(12) {
			text.WriteString(tokens[random.IntN(len(tokens))])
		}
		checkAgainstRenderer(t, text.String(), 1+random.IntN(8))
	}
}

func checkAgainstRenderer(t *testing.T, text string, pieceSize int) {
	out := whole(text)
	assert.Equal(t, out, inPieces(testHosts, text, pieceSize), "input %q", text)
	assert.NotContains(t, renderedHosts(t, out, true), "bad.example", "input %q, output %q", text, out)
	out = NewFilter(noHosts).Write(text, true)
	assert.Equal(t, out, inPieces(noHosts, text, pieceSize), "input %q", text)
	assert.NotContains(t, renderedHosts(t, out, false), "bad.example", "input %q, output %q", text, out)
}

var renderer = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))

func renderedHosts(t *testing.T, markdown string, withLinks bool) (hosts []string) {
	var page bytes.Buffer
	require.NoError(t, renderer.Convert([]byte(markdown), &page))
	for tokens := html.NewTokenizer(&page); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		for _, attribute := range token.Attr {
			target, err := url.Parse(attribute.Val)
			if err == nil && target.Host != "" && (attribute.Key == "src" || attribute.Key == "href" && (withLinks || token.Data != "a")) {
				hosts = append(hosts, strings.TrimPrefix(target.Hostname(), "www."))
			}
		}
	}
	return hosts
}

func BenchmarkFilter(b *testing.B) {
	for _, unit := range []string{"The quick brown fox. ", "](", "<a ", "<a src=", "http://", "`https://bad.example`\n\n", "> ", "- ", "`a``b```c "} {
		text := "` www.bad.example\n\n" + strings.Repeat(unit, (256<<10)/len(unit)) + " www.bad.example"
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				inPieces(testHosts, text, 64)
			}
		})
	}
}
