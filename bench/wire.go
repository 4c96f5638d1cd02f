package main

// Just enough of protobuf's wire format for Pyroscope's calls, which Grafana and Alloy make in binary.

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"log"
	"math"
	"time"
)

const (
	wireVarint  = 0
	wireFixed64 = 1
	wireBytes   = 2
)

type message []byte

func (m message) key(field, kind int) message {
	return binary.AppendUvarint(m[:len(m):len(m)], uint64(field<<3|kind))
}

func (m message) withNumber(field int, value int64) message {
	return binary.AppendUvarint(m.key(field, wireVarint), uint64(value))
}

func (m message) withDouble(field int, value float64) message {
	return binary.LittleEndian.AppendUint64(m.key(field, wireFixed64), math.Float64bits(value))
}

func (m message) withBytes(field int, value []byte) message {
	return append(binary.AppendUvarint(m.key(field, wireBytes), uint64(len(value))), value...)
}

func (m message) withText(field int, values ...string) message {
	for _, value := range values {
		m = m.withBytes(field, []byte(value))
	}
	return m
}

// withRange sets a field and the next to a start and an end.
func (m message) withRange(field int, start, end time.Time) message {
	return m.withNumber(field, start.UnixMilli()).withNumber(field+1, end.UnixMilli())
}

// each gives every field's number or contents, and its bytes with their key.
func (m message) each(visit func(field int, number uint64, contents, whole message)) {
	for len(m) > 0 {
		key, keySize := binary.Uvarint(m)
		number, size := binary.Uvarint(m[keySize:])
		var contents message
		switch key & 7 {
		case wireVarint:
		case wireFixed64:
			number, size = binary.LittleEndian.Uint64(m[keySize:]), 8
		case wireBytes:
			contents = m[keySize+size:][:number]
			size += len(contents)
		default:
			log.Fatalf("a message has the wire type %d", key&7)
		}
		visit(int(key>>3), number, contents, m[:keySize+size])
		m = m[keySize+size:]
	}
}

func (m message) all(wanted int) (found []message) {
	m.each(func(field int, _ uint64, contents, _ message) {
		if field == wanted {
			found = append(found, contents)
		}
	})
	return found
}

func (m message) part(wanted int) message {
	return last(append([]message{nil}, m.all(wanted)...))
}

func (m message) number(wanted int) (found int64) {
	m.each(func(field int, number uint64, _, _ message) {
		if field == wanted {
			found = int64(number)
		}
	})
	return found
}

func (m message) packed() (numbers []int64) {
	for len(m) > 0 {
		number, size := binary.Uvarint(m)
		numbers, m = append(numbers, int64(number)), m[size:]
	}
	return numbers
}

var redater = must(gzip.NewWriterLevel(nil, gzip.BestSpeed)) // as Go's runtime writes profiles

// redated gives a pprof file with another time.
func redated(file []byte, at time.Time) []byte {
	const timeNanos = 9
	var out bytes.Buffer
	plain := message(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file))))))
	edited := message(nil).withNumber(timeNanos, at.UnixNano())
	plain.each(func(field int, _ uint64, _, whole message) {
		if field != timeNanos {
			edited = append(edited, whole...)
		}
	})
	redater.Reset(&out)
	must(redater.Write(edited))
	check(redater.Close())
	return out.Bytes()
}
