package actors

// A layout says how the actors are divided into blocks. It changes no result.
type layout struct {
	// The first blocks hold the routers and nodes, and the others the cluster actors, if there are any.
	networkBlocks, clusterBlocks int
	// ahead is the lookahead of the cluster actors, or 0.
	ahead int64
	// A node may leave packets that have arrived in its sink until a multiple of takePeriod.
	takePeriod int64
}

func (c *Config) chooseLayout() layout {
	lookahead := c.lookahead()
	// Cluster actors leave the network one thread, which is too few for a large one.
	if c.Workers == 1 || lookahead < 2 || c.isLarge() {
		return layout{networkBlocks: c.Workers, takePeriod: max(lookahead, 1)}
	}
	return layout{networkBlocks: 1, clusterBlocks: c.Workers, ahead: lookahead, takePeriod: 1}
}

// lookahead returns that of the run's task, if the machine can make use of it, or else 0. It can only if
// the task is alone. An Observer expects to see each packet when it arrives, in the block of its guest.
func (c *Config) lookahead() int64 {
	if len(c.Tasks) != 1 || len(c.Traffic) > 0 || c.Observer != nil {
		return 0
	}
	return c.Tasks[0].Demand().Lookahead
}

// shareOf returns a network block's range of so many routers or nodes.
func (l *layout) shareOf(block, count int) (first, end int) {
	return block * count / l.networkBlocks, (block + 1) * count / l.networkBlocks
}

// clustersOf returns the range of nodes whose cluster actors are in a block.
func (l *layout) clustersOf(block, nodes int) (first, end int) {
	part := block - l.networkBlocks
	return part * nodes / l.clusterBlocks, (part + 1) * nodes / l.clusterBlocks
}
