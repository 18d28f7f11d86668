@tool
extends Resource
# A resource of rules whose arrays may be changed in place, which calls no setter.

const _Names := preload("../editor/names.gd")

# A hash of the arrays when a script first got at them in this frame, or null.
var _before: Variant = null


# An animation keeps its length in 32 bits, in which 0.4 s is a little over 24 ticks. A move of that
# length would take 25.
static func _to_units(seconds: float, units_per_second: int) -> int:
	if units_per_second < 1000:
		return roundi(seconds * units_per_second)
	return maxi(floori(seconds * units_per_second * (1.0 - 2e-6)), 0)


# A new row in the inspector is empty.
static func _named(tags: Array) -> Array:
	return tags.filter(func(tag: StringName) -> bool: return not tag.is_empty())


# Each array's getter calls this.
func _expect_change() -> void:
	if _before == null:
		_before = 0
		_before = hash(_lists())
		_compare.call_deferred()


func _compare() -> void:
	if hash(_lists()) != _before:
		emit_changed()
	_before = null


func _lists() -> Array:
	return []
