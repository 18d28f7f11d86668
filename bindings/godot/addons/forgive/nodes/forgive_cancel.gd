@tool
@icon("../icons/action.svg")
class_name ForgiveCancel
extends "lists.gd"
## Lets a move be followed or cut short by another action. See [member ForgiveAction.cancels].

## The action that it lets in.
@export var into: StringName = &"":
	set(value):
		if resource_name in ["", into]:
			resource_name = value
		into = value
		emit_changed()
## When it opens, from the start of the move.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var start: float = 0.0:
	set(value):
		start = value
		emit_changed()
## When it closes. 0 is the move's end. A later time lets a late press go on with the chain.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:s") var end: float = 0.0:
	set(value):
		end = value
		emit_changed()
## All of these tags must be on, such as "hit".
@export var needs: Array[StringName] = []:
	get:
		_expect_change()
		return needs
	set(value):
		needs = value
		emit_changed()


func _validate_property(property: Dictionary) -> void:
	_Names.offer(property, {"into": &"actions", "needs": &"tags"})


func _to_rules(rate: int) -> Dictionary:
	return {"start": _to_units(start, rate), "end": _to_units(end, rate), "needs": _named(needs)}


func _lists() -> Array:
	return [needs]
