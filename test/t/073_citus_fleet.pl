# The fleet's simulation, on a Citus coordinator and two workers.
use strict;
use warnings;
use CitusTest qw(has_citus);
use Test::More;

plan skip_all => 'Citus is not installed' unless has_citus();

local $ENV{FLEET_ON_CITUS} = 1;
require './test/t/014_fleet.pl';    ## no critic (RequireBarewordIncludes)
