package names_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	marked  = regexp.MustCompile("«[^»]*»")
	unmark  = strings.NewReplacer("«", "", "»", "")
	escapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t")
)

// examples returns the texts of a file in testdata, in which «...» marks each name.
func examples(t testing.TB, name string) []string {
	content, err := os.ReadFile("testdata/" + name + ".txt")
	require.NoError(t, err)
	var texts []string
	for line := range strings.Lines(string(content)) {
		texts = append(texts, escapes.Replace(strings.TrimSpace(line)))
	}
	return texts
}

// scanned returns text as the tagger gets it.
func scanned(text string) *site.Input {
	detector := new(detect.Detector)
	detector.Run(hint.Key{}, text)
	return &detector.Input
}

func find(tagger *names.Tagger, in *site.Input, threshold float64) []site.Match {
	in.Matches = in.Matches[:0]
	tagger.Find(in, threshold)
	return in.Matches
}

// measure counts a name as found only if all of it is, and a match as right if it touches a name.
func measure(t *testing.T, texts []string, threshold float64) (total, missed, wrong int) {
	for _, text := range texts {
		in := scanned(unmark.Replace(text))
		isName, isFound := make([]bool, len(in.S)), make([]bool, len(in.S))
		matches := find(new(names.Tagger), in, threshold)
		for _, match := range matches {
			for i := match.Start; i < match.End; i++ {
				isFound[i] = true
			}
		}
		for n, at := range marked.FindAllStringIndex(text, -1) {
			start, end, whole := at[0]-n*len("«»"), at[1]-(n+1)*len("«»"), true
			for i := start; i < end; i++ {
				isName[i], whole = true, whole && (isFound[i] || !in.IsWord(i))
			}
			if total++; !whole {
				missed++
				t.Logf("missed %q", in.S[start:end])
			}
		}
		for _, match := range matches {
			if !isName[match.Start] && !isName[match.End-1] {
				wrong++
				t.Logf("wrongly found %q", in.S[match.Start:match.End])
			}
		}
	}
	return total, missed, wrong
}

// The limits leave room for retraining, which moves a few doubtful cases either way.
func TestAccuracy(t *testing.T) {
	for _, set := range []struct {
		name                string
		maxMissed, maxWrong int
	}{{"english", 4, 4}, {"european", 1, 2}, {"cjk", 1, 1}, {"machine", 0, 1}} {
		t.Run(set.name, func(t *testing.T) {
			total, missed, wrong := measure(t, examples(t, set.name), names.DefaultThreshold)
			assert.LessOrEqual(t, missed, set.maxMissed, "missed, of %d", total)
			assert.LessOrEqual(t, wrong, set.maxWrong, "wrongly found")
		})
	}
}

func TestThresholdTradesPrecisionForRecall(t *testing.T) {
	texts := examples(t, "english")
	_, missedLow, wrongLow := measure(t, texts, 0.02)
	_, missedHigh, wrongHigh := measure(t, texts, 0.99)
	assert.Less(t, missedLow, missedHigh)
	assert.Greater(t, wrongLow, wrongHigh)
}

func TestSpans(t *testing.T) {
	detecttest.Check(t, "PERSON",
		"Hello, my name is «Laura Whitfield». Where is my order?",
		"Ask Dr. «Anne-Marie O'Connell» or «J. K. Mehta».",
		"That is «Pedro Alvarez»'s desk.",
		"Signed by «Ludwig van der Berg», «Chen Wei» and «Omar Al-Farsi».",
		"<PERSON> <PERSON_2> and <EMAIL_ADDRESS_1> Wrote",
		"/home/john/notes.txt and $maria and peter_count",
	)
}

func TestCodeIsNoName(t *testing.T) {
	detecttest.Check(t, "PERSON",
		`{"code":"KeyA"}`,
		"func relocate(r loader.Reloc, s loader.Sym)",
		"use Try::Tiny;",
		"for (let walker = this.head; walker; ) {",
		"obj = ['foo', {'bar': ['baz', None]}]",
		"0x8a -> LATIN CAPITAL LETTER S WITH CARON",
		"0x0e0a  # THAI CHARACTER CHO CHANG",
		"LATIN SMALL LETTER U WITH DIAERESIS AND MACRON",
		"YOUR LETTER NAMES «LINDA HALVORSEN»",
		"COVER LETTER FROM «LINDA HALVORSEN»",
		"It came on Monday.«Fiona» signed for it.",
		"Ask «McAdoo» or «DeShawn» about it.",
		"Key (id, plan)=(42, 7) is held for «Bożena Żółkiewska»",
		"Key (id, plan)=(42, 7) is held for São Paulo",
		"I spoke to *«Fiona»* about it.",
	)
}

func TestThingsNamedAfterPeople(t *testing.T) {
	detecttest.Check(t, "PERSON",
		"See Bleichenbacher's algorithm.",
		"That is «Maria»'s algorithm.",
		"This uses the Rabin-Karp search.",
		"Please ask «Anne-Marie» or Dr. «Okonkwo-Baptiste».",
		"We toured the Patton Museum.",
		"I showed «Maria» museum tickets.",
	)
}

func TestLabelsThatStartWithAName(t *testing.T) {
	detecttest.Check(t, "PERSON", "Bill To: Acme\nBill Date: today\nMax Tokens: 400\nGrant Type: code", "«Bill Gates»: hello", "«Max Oyelaran»: hello")
}

func TestPassengers(t *testing.T) {
	detecttest.Check(t, "PERSON", "1.«OKAFOR/CHINEDU» MR", "PAX «GARCIA/MARIA LUISA» MRS seat 14C", "«WHITE/JANE» MS",
		"READ/WRITE MS 14", "CACHE HIT/L2 MISS", "AVG/MAX MS", "a/b Mr")
}

func TestSurnameFirst(t *testing.T) {
	detecttest.Check(t, "PERSON",
		"Patient: «PEREZ, MARIA J».",
		"Ticket owner: «Kowalski, Linda»",
		"I invited «Linda», «Maria» and «Omar».",
		"I wrote to «Kowalski», «Maria Perez» and «Omar».",
	)
}

func TestRussian(t *testing.T) {
	detecttest.Check(t, "PERSON",
		"Здравствуйте, меня зовут «Ольга Кузнецова», мой заказ не пришёл.",
		"Передайте «Сергею Петровичу», что встреча с «Иваном Смирновым» отменена.",
		"Заявку принял «Сидоров А. В»., копия у «Е.П. Морозовой».",
		"«Андрей Волков» против. Напиши «Алексею» и «Наталье».",
		"Мы едем из Москвы в Казань через Ростов, а потом в Италию.",
		"Основной сервер недоступен. Один файл не найден. Магазин Пятёрочка закрыт.",
		"Это коллега «Джейсона Смита».",
		"«Настя» опоздала, передай «Серёже» и «Сереже».",
		"напиши письмо для «екатерины» про любовь и надежду",
		"Героя зовут «Тарвиэль», он живёт в Эльдории и смотрит Ютуб.",
		"Ъ. Ьь Ъъ ЖКХ",
		"service.name⇒Андрей Волков",
	)
}

func TestOnlyASureNameSpreads(t *testing.T) {
	matches := find(new(names.Tagger), scanned("My name is Laura."), names.DefaultThreshold)
	require.Len(t, matches, 1)
	assert.True(t, names.IsSure(matches[0], "Reloc"))
	matches[0].Score = 0.6
	assert.True(t, names.IsSure(matches[0], "Laura"))
	assert.False(t, names.IsSure(matches[0], "Reloc"))
	assert.False(t, names.IsSure(matches[0], "太阳"))
	assert.True(t, names.IsSure(matches[0], "孙海涛"))
}

func TestKeys(t *testing.T) {
	detecttest.Check(t, "PERSON",
		"customer_name⇒«Sunny Day»",
		"user.full_name⇒«qwertz uiopas»",
		"last_name⇒«Table»",
		"surname⇒«Иванова»",
		"customer_name⇒«Park, Long» (VIP)",
		"first_name⇒«小明»",
		"last_name=«Stone»&first_name=«zebulon»&page=2",
		"{'first_name': '«River»', 'plan': 'Gold'}",
		"Last name: «Church»\nCity: Leeds",
		"first_name⇒N/A",
		"first_name⇒unknown",
		"first_name⇒<PERSON>",
		"first_name⇒{{first}}",
		"customer_name⇒cust_8841",
		"last_name⇒must be at least two characters",
		"first_name = request.form['first']",
		"last_name: string;",
		"service.name⇒Maria Santos",
		"name⇒«Maria Santos»",
		"name⇒get_weather",
		"name⇒jenkins",
		"name⇒cassandra",
		"name⇒«maria»",
	)
}

func TestSpreadable(t *testing.T) {
	for _, word := range []string{"Will", "Adeyemi", "adeyemi", "maria", "Stone", "HALVORSEN", "海涛"} {
		assert.True(t, names.Spreadable(word), word)
	}
	for _, word := range []string{"will", "stone", "hope", "mark", "J", "van", "De", "Dr", "Jr", "The", "王", "", "--"} {
		assert.False(t, names.Spreadable(word), word)
	}
}

func TestCouldBeName(t *testing.T) {
	for _, word := range []string{"adeyemi", "maria", "smith", "baker", "grace", "zxolani"} {
		assert.True(t, names.CouldBeName(word), word)
	}
	for _, word := range []string{"support", "billing", "info", "sales", "noreply", "admin", "hello", "orders", "j", "jq", ""} {
		assert.False(t, names.CouldBeName(word), word)
	}
}

func TestFindDoesNotAllocate(t *testing.T) {
	tagger := new(names.Tagger)
	in := scanned(unmark.Replace(strings.Join(append(examples(t, "english"), examples(t, "cjk")...), "\n")) + " у Ольги Кузнецовой")
	assert.Zero(t, testing.AllocsPerRun(3, func() { find(tagger, in, names.DefaultThreshold) }))
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"", "Ann", "name is", "surname: é", "王 \xff伟·", "first_name='", "Ян Ъ. Ьь-Иванова", strings.Repeat("Jo ", 99), strings.Repeat("李", 99)} {
		f.Add(seed)
	}
	tagger := new(names.Tagger)
	f.Fuzz(func(t *testing.T, text string) {
		for _, match := range find(tagger, scanned(text), 0.01) {
			require.True(t, 0 <= match.Start && match.Start < match.End && match.End <= len(text))
			require.True(t, utf8.ValidString(text[match.Start:match.End]) || !utf8.ValidString(text))
			require.True(t, match.Score > 0 && match.Score <= 1, match.Score)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for _, text := range [][2]string{
		{"short", "chat completion"},
		{"machine", strings.Join(examples(b, "machine"), "\n")},
		{"mail", strings.Join(examples(b, "english"), "\n")},
		{"cjk", strings.Join(examples(b, "cjk"), "\n")},
		{"only names", strings.Repeat("Ann Li Bo Kim Omar Sato ", 100)},
		{"only cjk names", strings.Repeat("孙海涛何静罗志强", 100)},
	} {
		b.Run(text[0], func(b *testing.B) {
			tagger, in := new(names.Tagger), scanned(unmark.Replace(text[1]))
			b.SetBytes(int64(len(in.S)))
			for b.Loop() {
				find(tagger, in, names.DefaultThreshold)
			}
		})
	}
}
