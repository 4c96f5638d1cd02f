/*
 * copier.h
 *	  Copies entries of a profile into a builder, each once and on demand.
 */
#ifndef PPROF_COPIER_H
#define PPROF_COPIER_H

#include "core/builder.h"
#include "core/frames.h"

typedef struct Copier Copier;

/*
 * Loads the whole source.  The target must have no mappings yet, and gets the
 * main binary of the source.
 */
extern Copier *copier_create(Profile *source, ProfileBuilder *target);

/* For a target that has mappings: copier_set_mapping says which stand for which. */
extern Copier *copier_create_unmapped(Profile *source, ProfileBuilder *target);
extern void copier_set_mapping(Copier *copier, uint32 mapping, uint32 target_mapping);

/* Starts over with another target, in constant time. */
extern void copier_retarget_unmapped(Copier *copier, ProfileBuilder *target);

/* Copies every mapping now, in order; otherwise only those in use are. */
extern void copy_all_mappings(Copier *copier);

/* These take an entry of the source and return one of the target. */
extern uint32 copy_location(Copier *copier, uint32 location);
extern uint32 copy_stack(Copier *copier, uint32 node);

/* Copies a location with other lines, whose functions are the source's. */
extern uint32 copy_edited_location(Copier *copier, const Location *location, const Line *lines);

/* Copies every location, and maps them.  Spoils the source's locations and lines. */
extern uint32 *copy_all_locations(Copier *copier);

/* Turns each item of "frames" into the target's location that is its name and nothing else. */
extern void copy_frames_by_name(ProfileBuilder *target, const Profile *source, Frames *frames);

/* Copies every label set in order, which keeps that order, and maps them. */
extern uint32 *copy_all_label_sets(Copier *copier);

/*
 * Copies every stack, with each location replaced by locations[location] or
 * left out where that is NO_INDEX, and maps the nodes.
 */
extern uint32 *copy_all_stacks(ProfileBuilder *target, const Profile *source,
							   const uint32 *locations);

/*
 * Copies every sample, given maps of its nodes and label sets.  A NULL
 * "label_sets" drops all labels.  Sample types are matched by name and unit,
 * and the target gains those that it lacks.
 */
extern void copy_all_samples(ProfileBuilder *target, const Profile *source, const uint32 *nodes,
							 const uint32 *label_sets);

#endif
