package secret

import (
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	commandRule = site.NewRule(Entity, "command-line", 0.85, site.RestOfLine)

	// passwordFlags has, for commands that take a password, the flag before it. Short flags mean
	// something else in other commands: docker run -p 80:80 -u 1000:1000.
	passwordFlags = []struct {
		cue  hint.Cue
		flag string
	}{
		{commands("sshpass", "docker login", "podman login", "az login", "oc login", "registry login", "mongosh", "mongodump",
			"mongorestore", "mongoexport", "mongoimport"), "-p"},
		{commands("redis-cli", "valkey-cli"), "-a "},
		{commands("sqlcmd", "bcp", "ipmitool", "mosquitto_pub", "mosquitto_sub", "unzip"), "-P "},
		{commands("ldapsearch", "ldapadd", "ldapmodify", "ldapwhoami"), "-w "},
		{commands("ConvertTo-SecureString"), "-String "},
	}
	userFlagCommand  = commands("curl")
	gluedFlagCommand = commands("mysql", "mysqldump", "mysqladmin", "mariadb")
	literalCommand   = commands("ConvertTo-SecureString")

	// pipedTo is what reads a password from its standard input.
	pipedTo = hint.NewTextCue("sudo -S", "password-stdin", "chpasswd")

	command = hint.NewTextCue()
)

// commands declares a cue whose phrases are also those of command.
func commands(names ...string) hint.Cue {
	command.InText(names...)
	return hint.NewTextCue(names...)
}

// findInCommand reads the arguments of a command that takes a password after a short flag.
func findInCommand(in *site.Input, mention *hint.Mention) {
	const longestCommand = 2048
	if !endsArgument(in, mention.End) {
		return
	}
	if start, end, ok := quoted(in, mention.End+1); ok && mention.Cues.Has(literalCommand) && !isStandIn(in, start, end) {
		in.Add(commandRule, start, end)
		return
	}
	limit := min(len(in.S), mention.End+longestCommand)
	for from := mention.End; ; {
		// The next command reads on from there; a host or a user may have a command's name.
		next, ok := in.CueAfter(command, from, limit-from)
		if !ok {
			break
		}
		if from = next + 1; endsArgument(in, urlSafe.Skip(near(in, next), next)) {
			limit = next
			break
		}
	}
	for pos := mention.End; pos < limit; pos++ {
		if in.S[pos] == '\n' && !scan.OneOf(in.Byte(pos-1), "\\\r") && !scan.OneOf(in.Byte(pos+1), " \t-") {
			return
		}
		if in.S[pos] == '-' && scan.OneOf(in.Byte(pos-1), blanks+quotes) && findAfterFlag(in, mention.Cues, pos) {
			return
		}
	}
}

func findAfterFlag(in *site.Input, cues hint.Cues, pos int) bool {
	rest := in.S[pos:]
	var start, end int
	switch {
	case cues.Has(userFlagCommand):
		switch name := in.S[pos:urlSafe.Skip(near(in, pos), pos)]; {
		case name == "--user" || name == "--proxy-user" || name == "-U" || len(name) <= len("-sSLu") && strings.HasSuffix(name, "u"):
			start, end = argument(in, max(pos+len(name)+1, nextInList(in, pos+len(name))))
		case name == "-b" || name == "--cookie":
			start, end = argument(in, pos+len(name))
			findCookies(in, &site.Pair{Start: start, End: end, Closed: true})
			return false
		case strings.HasPrefix(name, "-u"):
			start, end = argument(in, pos+len("-u"))
		}
		user, password, ok := strings.Cut(in.S[start:end], ":")
		if !ok {
			return false
		}
		if password == "" && looksRandom(user) {
			end-- // an API key in the user's place
		} else if start += len(user) + 1; password != "" && !scan.OneOf(in.Byte(start-len(user)-2), quotes) {
			start, end = argument(in, start)
		}
	case cues.Has(gluedFlagCommand) && strings.HasPrefix(rest, "-p") && !scan.OneOf(in.Byte(pos+2), blanks) && !endsArgument(in, pos+2):
		start, end = argument(in, pos+len("-p"))
	default:
		for _, p := range passwordFlags {
			if flag, apart := strings.CutSuffix(p.flag, " "); cues.Has(p.cue) && strings.HasPrefix(rest, flag) && (!apart || endsArgument(in, pos+len(flag))) {
				start, end = argument(in, pos+len(flag))
			}
		}
	}
	if start >= end || isStandIn(in, start, end) {
		return false
	}
	in.Add(commandRule, start, end)
	return true
}

// findPiped finds the password in echo x | sudo -S, from the command or the flag at pos that reads it.
func findPiped(in *site.Input, pos int) {
	const farthestPipe, farthestEcho = 96, 64
	from := max(0, pos-farthestPipe)
	pipe := from + strings.LastIndexAny(in.S[from:pos], "|\n")
	if pipe < from || in.S[pipe] != '|' {
		return
	}
	from = max(0, pipe-farthestEcho)
	echo := strings.LastIndex(in.S[from:pipe], "echo ")
	if echo < 0 {
		return
	}
	start, end := argument(in, pipe-len(strings.TrimPrefix(in.S[from+echo+len("echo "):pipe], "-n ")))
	if end > pipe || strings.Trim(in.S[end:pipe], quotes+" ") != "" {
		return
	}
	if hasPrefix(in.Lower[pos:], "chpasswd") {
		start += strings.IndexByte(in.S[start:end], ':') + 1
	}
	if !isStandIn(in, start, end) {
		in.Add(commandRule, start, end)
	}
}

// nextInList returns the opening quote of the next item, if one of a list such as ['mysql', '-u'] ends at pos. Else it returns pos.
func nextInList(in *site.Input, pos int) int {
	if !scan.OneOf(in.Byte(pos), quotes) || in.Byte(pos+1) != ',' || scan.OneOf(in.Byte(pos-1), blanks+"=") {
		return pos
	}
	if next := whiteSpace.Skip(near(in, pos), pos+len("',")); in.Byte(next) == in.S[pos] {
		return next
	}
	return pos
}

func endsArgument(in *site.Input, pos int) bool {
	return in.Byte(pos) == ' ' || nextInList(in, pos) > pos
}

// argument returns the shell word at or after pos, without its quotes.
func argument(in *site.Input, pos int) (start, end int) {
	s := near(in, pos)
	start = spaces.Skip(s, min(nextInList(in, pos), len(s)))
	if start, end, ok := quoted(in, start); ok && !scan.IsAlnum(in.Byte(end+1)) {
		return start, pastQuote(in, start, end, len(s))
	}
	end, _ = valueEnd(in, start, len(s))
	if in.Byte(end) == ':' {
		end++
	}
	return start, end
}

var quotePairs = [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"}, {"「", "」"}, {"**", "**"}}

// quoted returns the inside of the quotation that opens at pos and closes on the same line.
func quoted(in *site.Input, pos int) (start, end int, ok bool) {
	if c := in.Byte(pos); c < utf8.RuneSelf && !scan.OneOf(c, quotes+"*") {
		return 0, 0, false
	}
	rest := near(in, pos)[pos:]
	if rest != "" && rest[0] >= utf8.RuneSelf {
		rest = rest[:min(len(rest), window/4)] // these quote what people say, and are slow to search for
	}
	for _, pair := range quotePairs {
		if inside, opens := strings.CutPrefix(rest, pair[0]); opens {
			length := strings.Index(inside, pair[1])
			start = pos + len(pair[0])
			return start, start + length, length > 0 && !strings.Contains(inside[:length], "\n")
		}
	}
	return 0, 0, false
}
