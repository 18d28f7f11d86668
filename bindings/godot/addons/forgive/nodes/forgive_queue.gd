@tool
@icon("../icons/intents.svg")
class_name ForgiveQueue
extends Resource
## A queue that several actions share, by having the same resource as their
## [member ForgiveAction.queue].
##
## With the defaults, "light, then heavy" keeps only the heavy, and neither pushes out an action of
## a higher priority.

## How many requests can wait, of all its actions together.
@export_range(1, 64) var depth: int = 1:
	set(value):
		depth = value
		emit_changed()
## Which request is kept when [member depth] are waiting. With Priority Wins, the one whose action
## has the lowest priority is replaced.
@export_enum("Newest Wins", "Oldest Wins", "Priority Wins:3") var when_full: int = 3:
	set(value):
		when_full = value
		emit_changed()
## Whether only the oldest request can be consumed, whatever the priorities.
@export var in_order: bool = false:
	set(value):
		in_order = value
		emit_changed()


## These rules for [method ForgiveIntents.define_queue].
func to_rules() -> Dictionary:
	return {"depth": depth, "when_full": when_full, "in_order": in_order}
