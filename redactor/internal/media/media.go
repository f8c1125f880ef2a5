// Package media recognises inline images, audio and files, which cannot be screened.
package media

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Unknown is the type of binary data that does not say what it is.
const Unknown = "application/octet-stream"

// Placeholder returns what stands for size bytes of that type.
func Placeholder(mediaType string, size int) string {
	return "<MEDIA " + mediaType + " " + strconv.Itoa(size) + " bytes>"
}

// minSize keeps ids and digests that start like a file from being taken for one.
const minSize = 33

// Sniff returns the type of the image, audio or file that data starts, or "".
func Sniff(data []byte) string {
	if len(data) < minSize {
		return ""
	}
	switch mediaType := http.DetectContentType(data); {
	case mediaType == "image/bmp" && (data[6] != 0 || data[7] != 0), // "BM" alone is too common
		mediaType == "audio/mpeg" && data[3] > 4, mediaType == "application/vnd.ms-fontobject":
		return ""
	case mediaType != Unknown && !strings.HasPrefix(mediaType, "text/"):
		return mediaType
	}
	return ""
}

// SniffBase64 is Sniff for base64.
func SniffBase64(s string) string {
	const head = 64
	if len(s) < minSize*4/3 {
		return ""
	}
	return Sniff(decode.AppendBase64(make([]byte, 0, head), s[:min(len(s), head)]))
}

const maxHeader = 160

// DataURL returns the start and the type of the data URL whose payload starts at s[payload].
func DataURL(s string, payload int) (start int, mediaType string, ok bool) {
	header, ok := strings.CutSuffix(s[max(0, payload-maxHeader):payload], ";base64,")
	if !ok {
		return 0, "", false
	}
	at := strings.LastIndex(header, "data:")
	if at < 0 {
		return 0, "", false
	}
	if mediaType, _, _ = strings.Cut(header[at+len("data:"):], ";"); !IsType(mediaType) {
		mediaType = Unknown
	}
	return max(0, payload-maxHeader) + at, mediaType, true
}

// PayloadStart returns where the base64 of the data URL at the start of s begins, or 0.
func PayloadStart(s string) int {
	if !strings.HasPrefix(s, "data:") {
		return 0
	}
	return strings.IndexByte(s[:min(len(s), maxHeader)], ',') + 1
}

// IsType reports whether s is a media type. The type goes into a placeholder
// unscreened, so it may hold no long number.
func IsType(s string) bool {
	kind, subtype, _ := strings.Cut(s, "/")
	digits := 0
	for _, c := range []byte(subtype) {
		if scan.IsDigit(c) {
			digits++
		} else if !scan.IsLetter(c) && c != '.' && c != '+' && c != '-' {
			return false
		}
	}
	return subtype != "" && len(subtype) <= 80 && digits <= 4 &&
		(kind == "image" || kind == "audio" || kind == "video" || kind == "application" || kind == "font")
}
