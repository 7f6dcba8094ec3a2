package link

import "github.com/rules-hip/rules_hip/gazelle/internal/preprocess"

// sight searches the includes of one unit breadth first, and only as far as it is asked to. Most declarations
// are one include away, so the whole closure is seldom needed.
type sight struct {
	from *preprocess.Unit
	// marks has, by the index of a unit, the latest search that reached it.
	marks    []int
	search   int
	queue    []*preprocess.Unit
	expanded int
}

func (s *sight) sees(from, header *preprocess.Unit) bool {
	if header.Compiled {
		return from == header
	}
	for s.start(from); s.marks[header.Index] != s.search && s.expanded < len(s.queue); {
		s.expand()
	}
	return s.marks[header.Index] == s.search
}

// all returns a unit and every header that it sees. The slice holds until the next call about another unit.
func (s *sight) all(from *preprocess.Unit) []*preprocess.Unit {
	for s.start(from); s.expanded < len(s.queue); {
		s.expand()
	}
	return s.queue
}

func (s *sight) start(from *preprocess.Unit) {
	if s.from != from {
		s.search++
		s.from, s.queue, s.expanded = from, append(s.queue[:0], from), 0
		s.marks[from.Index] = s.search
	}
}

func (s *sight) expand() {
	for _, next := range s.queue[s.expanded].Headers {
		if s.marks[next.Index] != s.search {
			s.marks[next.Index] = s.search
			s.queue = append(s.queue, next)
		}
	}
	s.expanded++
}
