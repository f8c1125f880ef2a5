package guard

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// schema checks structured answers.
type schema struct {
	root *jsonschema.Schema
}

func compileSchema(o OutputOptions) (*schema, error) {
	key, location := "output::schema", "schema.json"
	var source []byte
	var err error
	switch {
	case len(o.Schema) > 0 && o.SchemaFile != "":
		return nil, errors.New(`give "output::schema" or "output::schema_file", not both`)
	case len(o.Schema) > 0:
		source, err = json.Marshal(o.Schema)
	case o.SchemaFile != "":
		key, location = "output::schema_file", o.SchemaFile
		source, err = os.ReadFile(location)
	default:
		return nil, nil
	}
	var root *jsonschema.Schema
	if err == nil {
		root, err = parseSchema(location, transform.NewReader(bytes.NewReader(source), unicode.BOMOverride(transform.Nop)))
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", key, err)
	}
	return &schema{root}, nil
}

func parseSchema(file string, source io.Reader) (*jsonschema.Schema, error) {
	document, err := jsonschema.UnmarshalJSON(source)
	if err != nil {
		return nil, fmt.Errorf("not JSON: %w", err)
	}
	if file, err = filepath.Abs(file); err != nil {
		return nil, err
	}
	location := (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(file))}).String()
	compiler := jsonschema.NewCompiler() // it follows $ref to files, never to the network
	if err := compiler.AddResource(location, document); err != nil {
		return nil, err
	}
	return compiler.Compile(location)
}

// accepts reports whether text is JSON that fits the schema and has no unknown
// field. It gives no reason, because the validator's reasons quote the text.
func (s *schema) accepts(text string) bool {
	if !wellFormed(text) {
		return false
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	return err == nil && s.root.Validate(value) == nil && fieldsKnown([]*jsonschema.Schema{s.root}, value)
}

// fieldsKnown turns JSON Schema's default around: where a schema lists an
// object's fields, it has to say so to allow others.
func fieldsKnown(schemas []*jsonschema.Schema, value any) bool {
	switch value := value.(type) {
	case []any:
		schemas = applicable(schemas, value)
		for i, item := range value {
			if !fieldsKnown(itemSchemas(schemas, i), item) {
				return false
			}
		}
	case map[string]any:
		schemas = applicable(schemas, value)
		listed := slices.ContainsFunc(schemas, func(s *jsonschema.Schema) bool { return s.Properties != nil || s.PatternProperties != nil })
		for key, member := range value {
			inner, known := fieldSchemas(schemas, key)
			if listed && !known || !fieldsKnown(inner, member) {
				return false
			}
		}
	}
	return true
}

// applicable adds the schemas that the given ones bring to bear on value.
func applicable(schemas []*jsonschema.Schema, value any) []*jsonschema.Schema {
	add := func(more ...*jsonschema.Schema) {
		for _, s := range more {
			if s != nil && !slices.Contains(schemas, s) {
				schemas = append(schemas, s)
			}
		}
	}
	for i := 0; i < len(schemas); i++ {
		s := schemas[i]
		add(s.Ref, s.RecursiveRef)
		add(s.AllOf...)
		if s.DynamicRef != nil {
			add(s.DynamicRef.Ref)
		}
		for _, branch := range slices.Concat(s.AnyOf, s.OneOf) {
			if branch.Validate(value) == nil {
				add(branch)
			}
		}
		if s.If != nil && s.If.Validate(value) == nil {
			add(s.If, s.Then)
		} else {
			add(s.Else)
		}
		object, _ := value.(map[string]any)
		for key, dependent := range s.DependentSchemas {
			if _, present := object[key]; present {
				add(dependent)
			}
		}
	}
	return schemas
}

func fieldSchemas(schemas []*jsonschema.Schema, key string) (inner []*jsonschema.Schema, known bool) {
	for _, s := range schemas {
		before := len(inner)
		if field := s.Properties[key]; field != nil {
			inner = append(inner, field)
		}
		for pattern, field := range s.PatternProperties {
			if pattern.MatchString(key) {
				inner = append(inner, field)
			}
		}
		if other, ok := s.AdditionalProperties.(*jsonschema.Schema); ok && len(inner) == before {
			inner = append(inner, other)
		}
		known = known || s.AdditionalProperties == true || s.UnevaluatedProperties != nil || slices.Contains(s.Required, key)
	}
	return inner, known || len(inner) > 0
}

func itemSchemas(schemas []*jsonschema.Schema, index int) (inner []*jsonschema.Schema) {
	for _, s := range schemas {
		tuple, rest := s.PrefixItems, s.Items2020
		switch items := s.Items.(type) { // the drafts before 2020
		case *jsonschema.Schema:
			rest = items
		case []*jsonschema.Schema:
			tuple = items
			rest, _ = s.AdditionalItems.(*jsonschema.Schema)
		}
		if index < len(tuple) {
			inner = append(inner, tuple[index])
		} else if rest != nil {
			inner = append(inner, rest)
		}
	}
	return inner
}
