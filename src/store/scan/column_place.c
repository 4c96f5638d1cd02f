/*
 * column_place.c
 *	  Finding a query's column in a row, without opening it.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "pg/args.h"
#include "store/scan/column_place.h"
#include "store/scan/records.h"

void
column_place_init(ColumnPlace *place, Datum result_column)
{
	place->wanted = (ValueType){datum_bytes(record_field(result_column, "name")),
								datum_bytes(record_field(result_column, "unit"))};
	initStringInfo(&place->shape);
}

bool
row_has_column(const StoreRow *row, ColumnPlace *place)
{
	Slice names = datum_bytes(row->sample_types);
	Slice units = datum_bytes(row->units);
	Slice known = buffer_contents(&place->shape);

	if (known.len != names.len + units.len || !slice_starts_with(known, names) ||
		!slice_ends_with(known, units))
	{
		StringTable own_names = text_array_of(row->sample_types, "sample_types");
		StringTable own_units = text_array_of(row->units, "units");

		resetStringInfo(&place->shape);
		put_bytes(&place->shape, names);
		put_bytes(&place->shape, units);
		place->type = -1;
		foreach_index_reverse(type, Min(own_names.count, own_units.count))
			if (slice_equal(own_names.items[type], place->wanted.name) &&
				unit_factor(own_units.items[type], place->wanted.unit) != 0)
			{
				place->type = type;
				place->factor = unit_factor(own_units.items[type], place->wanted.unit);
			}
	}
	return place->type >= 0;
}
