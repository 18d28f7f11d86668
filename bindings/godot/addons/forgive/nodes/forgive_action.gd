@tool
@icon("../icons/action.svg")
class_name ForgiveAction
extends "lists.gd"
## The rules of one action of a [ForgiveIntentsNode].
##
## A tag is any name for a condition of the game's: attacking, stunned, a cooldown, a combo window.
## Changes apply at once, also to requests that are waiting. An array that is changed in place
## applies at the end of the frame.
##
## The actions that share a button are the candidates of its presses, and the first that is legal
## runs. So a chain is three moves on one button, each with a cancel into the next.

## The name that requests and results carry.
@export var action: StringName = &"":
	set(value):
		if resource_name in ["", action]:
			resource_name = value
		action = value
		emit_changed()
## Whether an Input Map action requests it. If not, only code does.
@export var listening: bool = true:
	set(value):
		listening = value
		emit_changed()
## That Input Map action, if its name is not [member action].
@export var input_action: StringName = &"":
	set(value):
		input_action = value
		emit_changed()
## What the player does for it, in place of pressing [member input_action]. Any one of them makes a
## request. A button is the name of an Input Map action. A direction is a digit of the numeric
## keypad, for a player who faces right: 6 is forward and 2 is down.
## [codeblock lang=text]
## 66                 taps forward twice
## 236 punch          rolls a quarter circle, and punches
## [4] 6 kick         charges back, then goes forward and kicks
## <fire>             taps the button
## [fire]             holds it
## ]fire:500ms[       lets go after half a second or more
## punch + kick       presses both together
## [/codeblock]
## If a pattern names the button of an action that has none, a press gives only the best match. The
## stick is in [member ForgiveIntentsNode.stick_left] and its like.
@export var patterns: PackedStringArray = []:
	get:
		_expect_change()
		return patterns
	set(value):
		patterns = value
		emit_changed()
## How long a request waits to become legal.
@export_range(0.0, 1.0, 0.001, "or_greater", "suffix:s") var window: float = 0.1:
	set(value):
		window = value
		emit_changed()
## Of the legal requests, the highest priority goes first.
@export var priority: int = 0:
	set(value):
		priority = value
		emit_changed()

@export_group("Move")
## How long it runs. An action with a length is a move, and other moves wait for it or cancel it.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var length: float = 0.0:
	set(value):
		length = value
		emit_changed()
## An animation of [member ForgiveIntentsNode.animator]. The move ends with it, and takes its
## length from it if [member length] is 0.
@export var animation: StringName = &"":
	set(value):
		animation = value
		emit_changed()
## The ways in which another action can follow it or cut it short.
@export var cancels: Array[ForgiveCancel] = []:
	get:
		_expect_change()
		return cancels
	set(value):
		cancels = value
		emit_changed()
## Whether it is legal only through a cancel, as the second slash of a chain is.
@export var follow_up: bool = false:
	set(value):
		follow_up = value
		emit_changed()
## How long it is illegal after it is consumed.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:s") var cooldown: float = 0.0:
	set(value):
		cooldown = value
		emit_changed()
## Whether a press that could be this action never gives a lesser one instead, as a fireball on
## cooldown would give a punch.
@export var no_fallback: bool = false:
	set(value):
		no_fallback = value
		emit_changed()

@export_group("Tags")
## All of these must be on.
@export var needs: Array[StringName] = []:
	get:
		_expect_change()
		return needs
	set(value):
		needs = value
		emit_changed()
## While any of these is on, the request waits.
@export var blocked_by: Array[StringName] = []:
	get:
		_expect_change()
		return blocked_by
	set(value):
		blocked_by = value
		emit_changed()
## While any of these is on, the [member cancellable] tags do not block.
@export var cancel_windows: Array[StringName] = []:
	get:
		_expect_change()
		return cancel_windows
	set(value):
		cancel_windows = value
		emit_changed()
## The tags of [member blocked_by] that a cancel window lifts.
@export var cancellable: Array[StringName] = []:
	get:
		_expect_change()
		return cancellable
	set(value):
		cancellable = value
		emit_changed()
## Any of these cancels the waiting requests, and refuses new ones.
@export var dropped_by: Array[StringName] = []:
	get:
		_expect_change()
		return dropped_by
	set(value):
		dropped_by = value
		emit_changed()

@export_group("Queueing")
## How many requests can wait.
@export_range(1, 64) var depth: int = 1:
	set(value):
		depth = value
		emit_changed()
## Which request is kept when [member depth] are waiting.
@export_enum("Newest Wins", "Oldest Wins") var when_full: int = 0:
	set(value):
		when_full = value
		emit_changed()
## A queue shared with other actions. Its depth and policy then apply instead.
@export var queue: ForgiveQueue:
	set(value):
		queue = value
		emit_changed()

@export_group("Press")
## How long, from the press, holding the button keeps the request alive.
@export_range(0.0, 1.0, 0.001, "or_greater", "suffix:s") var hold_limit: float = 0.0:
	set(value):
		hold_limit = value
		emit_changed()
## Whether releasing the button cancels the request.
@export var drop_on_release: bool = false:
	set(value):
		drop_on_release = value
		emit_changed()
## When a request takes what [method ForgiveIntentsNode.set_aim] was given. With At Press, a
## pattern's request has the stick's direction and the seconds that its button was held instead.
@export_enum("At Press", "At Execution") var sample: int = 0:
	set(value):
		sample = value
		emit_changed()
## Whether requests keep ageing during a freeze.
@export var runs_in_freeze: bool = false:
	set(value):
		runs_in_freeze = value
		emit_changed()


func _validate_property(property: Dictionary) -> void:
	var kinds: Dictionary = {"action": &"inputs", "input_action": &"inputs"}
	for list: String in ["needs", "blocked_by", "cancel_windows", "cancellable", "dropped_by"]:
		kinds[list] = &"tags"
	kinds["animation"] = &"animations"
	_Names.offer(property, kinds)


## These rules for [method ForgiveIntents.define], on a clock of [param units_per_second]. They
## leave out [member patterns], [member cancels], [member animation], and [member queue], which the
## caller must define and name.
func to_rules(units_per_second: int) -> Dictionary:
	return {
		"window": roundi(window * units_per_second),
		"hold_limit": roundi(hold_limit * units_per_second),
		"length": _to_units(length, units_per_second),
		"cooldown": _to_units(cooldown, units_per_second),
		"follow_up": follow_up,
		"no_fallback": no_fallback,
		"priority": priority,
		"needs": _named(needs),
		"blocked_by": _named(blocked_by),
		"cancel_windows": _named(cancel_windows),
		"cancellable": _named(cancellable),
		"dropped_by": _named(dropped_by),
		"depth": depth,
		"when_full": when_full,
		"drop_on_release": drop_on_release,
		"sample": sample,
		"runs_in_freeze": runs_in_freeze,
	}


func _input() -> StringName:
	return input_action if input_action else action


func _tags() -> Array:
	var all: Array = needs + blocked_by + cancel_windows + cancellable + dropped_by
	for cancel: ForgiveCancel in cancels:
		all += cancel.needs if cancel else []
	return _named(all)


func _lists() -> Array:
	return [patterns, cancels, needs, blocked_by, cancel_windows, cancellable, dropped_by]
