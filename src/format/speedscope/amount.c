/*
 * amount.c
 *	  Arithmetic with nine decimal places.
 */
#include "postgres.h"

#include "common/int.h"
#include "format/speedscope/amount.h"

bool
amount_parse(Slice numeral, int scale, Amount *amount)
{
	DecimalStatus status = parse_decimal(numeral, scale, &amount->whole);

	amount->billionths = status == DECIMAL_CUT ? parse_billionths(numeral, scale) : 0;
	if (amount->billionths < 0)
		*amount = (Amount){amount->whole - 1, amount->billionths + BILLION};
	return status <= DECIMAL_CUT;
}

bool
amount_add(Amount a, Amount b, Amount *sum)
{
	int64 billionths = a.billionths + b.billionths;

	sum->billionths = billionths % BILLION;
	return !pg_add_s64_overflow(a.whole, b.whole, &sum->whole) &&
		   !pg_add_s64_overflow(sum->whole, billionths / BILLION, &sum->whole);
}

bool
amount_subtract(Amount a, Amount b, Amount *difference)
{
	bool borrows = a.billionths < b.billionths;

	difference->billionths = a.billionths - b.billionths + (borrows ? BILLION : 0);
	return !pg_sub_s64_overflow(a.whole, b.whole, &difference->whole) &&
		   !pg_sub_s64_overflow(difference->whole, borrows, &difference->whole);
}
