package plan

import "slices"

// components finds the strongly connected components that are reachable from the nodes visited, by Tarjan's
// algorithm.
type components struct {
	next func(*node) []*node
	// order has, by the index of a node, when it was first visited: 0 before that, and -1 once its component is found.
	order   []int
	visited int
	stack   []*node
	found   [][]*node
}

func newComponents(nodes int, next func(*node) []*node) *components {
	return &components{next: next, order: make([]int, nodes)}
}

// visit returns the order of the earliest node on the stack that n reaches, or -1.
func (c *components) visit(n *node) int {
	if c.order[n.Index] != 0 {
		return c.order[n.Index]
	}
	c.visited++
	order, bottom := c.visited, len(c.stack)
	c.order[n.Index] = order
	c.stack = append(c.stack, n)
	earliest := order
	for _, next := range c.next(n) {
		if reached := c.visit(next); reached > 0 {
			earliest = min(earliest, reached)
		}
	}
	if earliest < order {
		return earliest
	}
	component := slices.Clone(c.stack[bottom:])
	c.stack = c.stack[:bottom]
	for _, member := range component {
		c.order[member.Index] = -1
	}
	c.found = append(c.found, component)
	return -1
}
