package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file finds the secrets that a call takes by position.

var (
	// login takes a user and a password.
	login = hint.NewTextCue("auth", "basicauth", "httpbasicauth", "httpdigestauth", "setbasicauth", "login", "networkcredential")
	// connect takes one other argument, and then a login.
	connect = hint.NewTextCue("connect", "getconnection", "mysqli", "pdo", "create user",
		"signinwithemailandpassword", "createuserwithemailandpassword")
	// sign takes one other argument, and then a key.
	sign = hint.NewTextCue("jwt sign", "jwt verify", "jwt encode", "jwt decode", "createhmac")

	callOpeners = scan.SetOf(" =(")
)

// findInCall finds the secret in auth=("user", "password"), getConnection(url, "user", "password") and jwt.sign(claims, "key").
func findInCall(in *site.Input, mention *hint.Mention) {
	s := near(in, mention.End)
	pos := callOpeners.Skip(s, mention.End)
	if in.Byte(pos-1) != '(' {
		return
	}
	if !mention.Cues.Has(login) {
		pos = nextArgument(s, pos)
	}
	if !mention.Cues.Has(sign) {
		if _, _, isUser := quoted(in, pos); !isUser {
			return
		}
		pos = nextArgument(s, pos)
	}
	start, end, ok := quoted(in, pos)
	if !ok || pos == len(s) || in.Byte(end+1) != ')' && (in.Byte(end+1) != ',' || mention.Cues.Has(login)) {
		return
	}
	// Signals and sockets connect too.
	isVague := strings.EqualFold(in.S[mention.Start:mention.End], "connect") && !hasSuffix(in.Lower[:mention.Start], "mysqli_")
	if isSecretLiteral(in, start, end) && (!isVague || looksChosen(in.S[start:end]) && !isPath(in.S[start:end]) && !isTerm(in, start, end)) {
		in.Add(markupRule, start, end)
	}
}

// nextArgument returns where the argument after the one at pos starts, or len(s).
func nextArgument(s string, pos int) int {
	const deepest = 3
	for depth, quote := 0, byte(0); pos < len(s) && depth >= 0 && depth <= deepest; pos++ {
		switch c := s[pos]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case scan.OneOf(c, quotes):
			quote = c
		case scan.OneOf(c, "([{"):
			depth++
		case scan.OneOf(c, ")]}"):
			depth--
		case c == ',' && depth == 0:
			return whiteSpace.Skip(s, pos+1)
		}
	}
	return len(s)
}
