package email

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	// notTopLevel holds the endings of files and systemd units, none of which is a country's domain.
	notTopLevel = strings.Fields(`png jpg jpeg gif svg webp avif ico bmp pdf js mjs cjs jsx ts tsx css scss html htm json yaml yml xml txt
		csv log zip gz tgz tar jar whl exe dll go lock patch eml min service socket slice timer scope target mount`)
	commonTopLevel = []string{"com", "org", "net", "edu", "gov"}
	wideTopLevel   = strings.Fields(`中国 中國 公司 网络 網絡 香港 台湾 台灣 新加坡 网址 在线 中文网 我爱你 广告 廣告 商城 集团 测试 測試
		한국 닷컴 닷넷 테스트 コム みんな テスト 日本 ไทย`)
)

// domainEnd returns the end of the domain name at start, or 0 if there is none.
func domainEnd(in *site.Input, start int) (end int) {
	const maxDomain = 255
	if isVersion(in, start) {
		return 0
	}
	common := false
	for pos := start; pos-start < maxDomain; {
		next := labelEnd(in.S, pos)
		if next == pos {
			break
		}
		if pos > start {
			label := in.S[pos:next]
			if common && (len(label) > 2 && in.IsUpper(pos) && label[1] >= 'a' || in.IsWide(pos) && topLevelLength(label) == 0) {
				break // the next sentence: "ann@example.com.Thanks"
			}
			if length := topLevelLength(label); length > 0 {
				end, common = pos+length, isAmong(commonTopLevel, label[:length])
			}
		}
		if in.Byte(next) != '.' {
			break
		}
		pos = next + 1
	}
	if end > 0 && !common && (in.Byte(end) == '(' && in.Byte(end-3) != '.' || strings.HasPrefix(in.S[start:], "self.")) {
		return 0 // a product of matrices: a@b.transpose()
	}
	return end
}

// isVersion reports whether 1.2 or v1.2 stands at pos. A domain such as 163.com goes on with letters.
func isVersion(in *site.Input, pos int) bool {
	if in.Byte(pos) == 'v' {
		pos++
	}
	end := in.DigitsEnd(pos)
	return end > pos && in.Byte(end) == '.' && scan.IsDigit(in.Byte(end+1))
}

// labelEnd reads up to the next dot. Wide text that touches a Latin label is no part of it.
func labelEnd(s string, pos int) int {
	first, _ := utf8.DecodeRuneInString(s[pos:])
	for start, wide := pos, scan.IsWide(first); ; {
		for pos < len(s) && scan.IsAlnum(s[pos]) {
			pos++
		}
		r, size := utf8.DecodeRuneInString(s[pos:])
		if !scan.IsWordRune(r) && (r != '-' && r != '_' || pos == start) && (!wide || !scan.IsWide(r)) {
			return pos
		}
		pos += size
	}
}

// topLevelLength returns the length of the top-level domain that label starts with, or 0.
func topLevelLength(label string) int {
	if first, _ := utf8.DecodeRuneInString(label); scan.IsWide(first) {
		for _, name := range wideTopLevel {
			if strings.HasPrefix(label, name) {
				return len(name)
			}
		}
		return 0
	}
	if len(label) > 4 && strings.EqualFold(label[:4], "xn--") {
		return len(strings.TrimRight(label, "-_"))
	}
	if isAmong(commonTopLevel, label) {
		return len(label)
	}
	name := label
	if stop := strings.IndexAny(label, "0123456789-_"); stop >= 0 {
		if name = label[:stop]; scan.IsDigit(label[stop]) && !isAmong(commonTopLevel, name) {
			return 0
		}
	}
	if utf8.RuneCountInString(name) < 2 || isAmong(notTopLevel, name) {
		return 0
	}
	return len(name)
}

func isAmong(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool {
		return len(other) == len(name) && other[0] == name[0]|0x20 && strings.EqualFold(other, name)
	})
}
