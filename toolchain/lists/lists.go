// Package lists keeps slices as ordered sets.
package lists

import "slices"

// AppendNew appends those of the values that the list does not have yet.
func AppendNew[T comparable](list []T, values ...T) []T {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}
