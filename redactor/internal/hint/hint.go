// Package hint says what a key, or a word nearby, tells of a value. An
// attribute key, a JSON member name, a query parameter and the left side of
// key=value all go through Of.
package hint

import "strings"

// Hint is a set of things that a key says of its value.
type Hint uint32

const (
	// Person marks a name, whatever the lexicon says of it: customer_name, surname.
	Person Hint = 1 << iota
	// Name marks a value that may well be a person's name: name, author, assignee.
	Name
	// Address marks a postal address, or a part of one.
	Address
	// Secret marks a value that is secret however it looks: password, api_key.
	Secret
	// Credential marks a value that is secret if it looks random: token, key, sig.
	Credential
	// Authorization marks a header of the form "scheme credentials".
	Authorization
	// Cookie marks a Cookie or Set-Cookie header.
	Cookie
	// Counter marks an id, count or time, so a bare number there is no one's.
	Counter
	// Version marks a version number, which may look like an IP address.
	Version
	// Infrastructure marks the address of a machine of the operator's.
	Infrastructure
	// Identifier marks the name of a thing in software. No name is sought in it,
	// and nothing is spread into it.
	Identifier
	// Label becomes Identifier if the value has no space: type, model, status.
	Label
	// Thing marks the name of a firm, a product or a place, which may be named after a person: brand, city.
	Thing
	// Place marks what is mostly a town, but may be a person: destination.
	Place

	// The hints below count only together with neighbouring keys.

	// Personal marks a key that people's records have, or that holds such records.
	Personal
	// Roster marks a key that holds people's records, but that teams and products have: members, shipping.
	Roster
	// Goods marks a key that only products have: sku.
	Goods
	// Software marks a key that tools and schemas have, or that holds them.
	Software
	// Part marks a key that only names a part of its parent: value, line1, first.
	Part
	// State marks a Part that is all of its parent at some time: old, new.
	State
	// BareName marks the key "name", whose meaning its neighbours decide.
	BareName
	// BareAccount marks the key "account", which is a bank's beside a Transfer key.
	BareAccount
	// Transfer marks a key that a bank transfer has: routing, swift.
	Transfer
	// Parameters marks a key that may hold the parameters of an SQL statement, in an array or with a number at its end.
	Parameters
	// Blob marks a key under which APIs put a file as base64: data, b64_json.
	Blob
	// Utterance marks what someone said, which may answer the one before: content, text, answer.
	Utterance

	// OfValue is the hints that detectors act on.
	OfValue = Personal - 1
	// Undecided is the hints that wait for the neighbouring keys.
	Undecided = BareName | BareAccount | Parameters
	// Confidential is the hints that may announce a secret.
	Confidential = Secret | Credential | Authorization | Cookie
)

// Action is what the user's field rules ask for under a key.
type Action uint8

// The actions, from the mildest.
const (
	Screen Action = iota
	Skip
	Withhold
	Drop
)

// Key is all that is known of a key.
type Key struct {
	Cues Cues
	// Context has a bit for each custom entity whose context word is in the key.
	Context uint64
	Hint    Hint
	Action  Action
}

// Has reports whether the key gives any of the hints.
func (k Key) Has(hints Hint) bool { return k.Hint&hints != 0 }

// Says reports whether the key says anything of its value.
func (k Key) Says() bool {
	return k.Has(OfValue) || k.Cues.Any() || k.Context != 0 || k.Action != Screen
}

// Announces reports whether the key gives a reason to take its value. Others give only reasons to leave it.
func (k Key) Announces() bool {
	return k.Has(Person|Name|Address|Confidential) || k.Cues.Any()
}

// For settles what the key says once its value is known.
func (k Key) For(value string) Key {
	if k.Has(Label) && strings.IndexByte(value, ' ') < 0 {
		k.Hint |= Identifier
	}
	return k
}

// Under returns what the key says when it stands in an object under parent.
func (k Key) Under(parent Key) Key {
	if parent.Action != Screen {
		k.Action = parent.Action
	}
	if parent.Has(Secret|Credential|Cookie) && !k.Has(OfValue&^(Thing|Place)|Part) { // secrets: {stripe: ...}
		k.Cues, k.Hint = k.Cues.Union(parent.Cues), k.Hint|Credential
	}
	if k.Has(Part) {
		k.Cues, k.Context = k.Cues.Union(parent.Cues), k.Context|parent.Context
		k.Hint |= parent.Hint & (Person | Address | Confidential | Counter | Infrastructure)
		if parent.Has(BareName) && !k.Has(State) {
			k.Hint |= Person
		}
		if parent.Cues.Any() {
			k.Hint &^= Counter
		}
	}
	return k
}

// Beside returns what a BareName key says in an object under parent, whose
// keys together give the hints siblings.
func (k Key) Beside(parent Key, siblings Hint) Key {
	switch {
	case parent.Has(Thing) && siblings&Personal != 0: // a firm with a phone, or a member of the product team
	case parent.Has(Thing), siblings&(Goods|Personal) == Goods && !parent.Has(Personal|Roster):
		k.Hint = k.Hint&^Name | Thing
	case siblings&Personal != 0:
		k.Hint |= Person
	case siblings&Software != 0, parent.Has(Software):
		k.Hint = k.Hint&^Name | Label
	case parent.Has(Personal | Roster):
		k.Hint |= Person
	}
	return k
}
