package vm

// fifo is a queue that reuses its memory.
type fifo[T word | reply | event | pooled] struct {
	items []T
	head  int
}

func (q *fifo[T]) len() int { return len(q.items) - q.head }

func (q *fifo[T]) all() []T { return q.items[q.head:] }

func (q *fifo[T]) peek() T { return q.items[q.head] }

func (q *fifo[T]) push(item T) {
	if q.full() && 2*q.head > len(q.items) {
		q.items, q.head = q.items[:copy(q.items, q.all())], 0
	}
	q.items = append(q.items, item)
}

// full reports whether a push must make room.
func (q *fifo[T]) full() bool { return len(q.items) == cap(q.items) }

// pushInRoom is push for a queue that is not full.
func (q *fifo[T]) pushInRoom(item T) {
	q.items = q.items[:len(q.items)+1]
	q.items[len(q.items)-1] = item
}

func (q *fifo[T]) pop() T {
	item := q.items[q.head]
	q.head++
	if q.head == len(q.items) {
		q.items, q.head = q.items[:0], 0
	}
	return item
}

func (q *fifo[T]) popNewest() T {
	last := len(q.items) - 1
	item := q.items[last]
	q.items = q.items[:last]
	return item
}
