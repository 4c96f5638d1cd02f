# Writes the fields of a protobuf message.
package Protobuf;

use strict;
use warnings;
use Exporter qw(import);

our @EXPORT_OK = qw(varint number field);

sub varint
{
	my ($number) = @_;
	return $number < 128 ? chr $number : chr(128 | $number & 127) . varint($number >> 7);
}

sub number
{
	my ($tag, $value) = @_;
	return varint($tag << 3) . varint($value);
}

# One with bytes in it.
sub field
{
	my ($tag, $bytes) = @_;
	return varint($tag << 3 | 2) . varint(length $bytes) . $bytes;
}

1;
