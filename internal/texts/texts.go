// Package texts holds the list type that the processor's and the guard's settings share.
package texts

// List is a list whose items may hold commas, at which confmap would split a lone string.
type List []string

// UnmarshalText takes a lone string as one item.
func (l *List) UnmarshalText(text []byte) error {
	*l = nil
	if len(text) > 0 {
		*l = List{string(text)}
	}
	return nil
}
