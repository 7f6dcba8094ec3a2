package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
)

// sdks is all that the generator takes from ROCm.
type sdks struct {
	// hipify is the result of parseHipify.
	hipify map[string]string
	// declared and declaredOfOld hold, by table, the identifiers in its targets in the newest and the oldest SDK.
	declared, declaredOfOld map[string]map[string]bool
	// signatures are those of the newest SDK's functions.
	signatures map[string][]string
}

func readSDKs(newest, oldest fs.FS) (sdks, error) {
	script, err := fs.ReadFile(newest, "bin/hipify-perl")
	if err != nil {
		return sdks{}, fmt.Errorf("reading the SDK's hipify-perl: %w", err)
	}
	s := sdks{declared: map[string]map[string]bool{}, declaredOfOld: map[string]map[string]bool{}}
	var targets []string
	if s.hipify, err = parseHipify(string(script)); err != nil {
		return sdks{}, err
	}
	for _, t := range tables {
		if s.declared[t.name], err = scan(newest, t.targets, identifier); err != nil {
			return sdks{}, err
		}
		if len(s.declared[t.name]) == 0 && len(t.targets) > 0 {
			return sdks{}, fmt.Errorf("the SDK lacks %s, which the %s table needs", t.targets[0], t.name)
		}
		if s.declaredOfOld[t.name], err = scan(oldest, t.targets, identifier); err != nil {
			return sdks{}, err
		}
		targets = append(targets, t.targets...)
	}
	prototypes, err := scan(newest, targets, prototype)
	s.signatures = signatures(prototypes)
	return s, err
}

// digest tells one pair of releases from another. Version numbers do not: the components move apart.
func (s sdks) digest() string {
	// fmt prints a map in the order of its keys.
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, s)))
}
