// Package bench compares Scrim with its peers. It is a module of its own so that they stay out of users' builds.
//
// The command in speed/ prints the rates, on the inputs that workload/ makes.
package bench
