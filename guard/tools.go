package guard

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
)

// maxRuleCost bounds the work of one rule, in CEL's units. Past it the rule denies.
const maxRuleCost = 1_000_000

// ToolCall returns the JSON arguments to run a tool with: real values for a
// trusted tool, placeholders for any other. On a [RefusedError] do not run it.
//
// The result may hold raw values. To store or show the call, release the
// model's arguments on the [ToolArguments] channel.
func (t *Turn) ToolCall(tool string, args json.RawMessage) (json.RawMessage, error) {
	written := cmp.Or(string(args), "{}")
	if !wellFormed(written) {
		return nil, &RefusedError{"The arguments are not valid JSON, or repeat a key."}
	}
	given, err := t.Release(ToolArguments, written)
	if err == nil && t.guard.tools.trusts(tool) {
		err = t.locked(func() (err error) {
			given, err = t.vault.restoreArguments(written)
			return err
		})
	}
	if err == nil {
		err = t.guard.tools.check(tool, given)
	}
	if err != nil {
		return nil, err
	}
	return json.RawMessage(given), nil
}

// ToolResult returns a tool's result or error message, JSON or text, as the model may see it.
func (t *Turn) ToolResult(result string) (string, error) {
	return t.Release(ToolOutput, result)
}

type toolPolicy struct {
	trusted []string
	rules   []toolRule
}

type toolRule struct {
	tool    string
	deny    cel.Program
	message string
}

func compileTools(o ToolOptions) (*toolPolicy, error) {
	policy := &toolPolicy{trusted: slices.Clone(o.Trusted)}
	for _, glob := range o.Trusted {
		if err := checkGlob(glob); err != nil {
			return nil, fmt.Errorf(`"tools::trusted": %w`, err)
		}
	}
	for i, written := range o.Rules {
		if err := checkGlob(written.Tool); err != nil {
			return nil, fmt.Errorf(`"tools::rules::%d::tool": %w`, i, err)
		}
		deny, err := compileCondition(written.Deny)
		if err != nil {
			return nil, fmt.Errorf(`"tools::rules::%d::deny": %w`, i, err)
		}
		message := cmp.Or(written.Message, "Policy does not allow this call. The tool did not run.")
		policy.rules = append(policy.rules, toolRule{written.Tool, deny, message})
	}
	return policy, nil
}

func compileCondition(source string) (cel.Program, error) {
	if source == "" {
		return nil, errors.New(`give a CEL expression, such as "args.amount > 100", or "true" to refuse every call`)
	}
	env, err := cel.NewEnv(
		cel.Variable("tool", cel.StringType),
		cel.Variable("args", cel.MapType(cel.StringType, cel.DynType)),
		cel.CrossTypeNumericComparisons(true),
	)
	if err != nil {
		return nil, err
	}
	checked, issues := env.Compile(source)
	if err := issues.Err(); err != nil {
		return nil, err
	}
	if result := checked.OutputType(); !result.IsAssignableType(cel.BoolType) {
		return nil, fmt.Errorf("%q gives %s, not true or false", source, result)
	}
	return env.Program(checked, cel.CostLimit(maxRuleCost))
}

func checkGlob(glob string) error {
	if _, err := path.Match(glob, ""); err != nil || glob == "" {
		return fmt.Errorf("%q is not a tool name or a glob", glob)
	}
	return nil
}

// matches takes "/" as an ordinary character, so that "*" matches every tool.
func matches(glob, tool string) bool {
	matched, _ := path.Match(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(tool, "/", "\x00")) // checkGlob has passed it
	return matched
}

func (p *toolPolicy) trusts(tool string) bool {
	return slices.ContainsFunc(p.trusted, func(glob string) bool { return matches(glob, tool) })
}

// check returns a RefusedError unless every rule for the tool comes out false.
func (p *toolPolicy) check(tool, args string) error {
	// CEL's errors quote values, so the model gets a fixed message.
	unreadable := &RefusedError{"The arguments could not be checked against policy, so the tool did not run. Check their names and types."}
	var variables map[string]any
	for _, r := range p.rules {
		if !matches(r.tool, tool) {
			continue
		}
		if variables == nil {
			var fields map[string]any
			if json.Unmarshal([]byte(args), &fields) != nil || hasTwinKeys(fields) {
				return unreadable
			}
			variables = map[string]any{"tool": tool, "args": fields}
		}
		result, _, err := r.deny.Eval(variables)
		if err != nil {
			return unreadable
		}
		if denied, ok := result.Value().(bool); !ok {
			return unreadable
		} else if denied {
			return &RefusedError{r.message}
		}
	}
	return nil
}

// hasTwinKeys reports keys that differ only in case. A rule would read one, and
// a tool that decodes with encoding/json might read the other.
func hasTwinKeys(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, hasTwinKeys)
	case map[string]any:
		seen := make(map[string]bool, len(value))
		for key, member := range value {
			folded := strings.ToLower(strings.ToUpper(key))
			if seen[folded] || hasTwinKeys(member) {
				return true
			}
			seen[folded] = true
		}
	}
	return false
}
