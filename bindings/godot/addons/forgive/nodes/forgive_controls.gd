@tool
@icon("../icons/intents.svg")
class_name ForgiveControls
extends Resource
## How a [ForgiveIntentsNode] reads the player's hands. A change forgets any half-made motion.

## The longest time from one step of a pattern to the next.
@export_range(0.0, 1.0, 0.001, "or_greater", "suffix:s") var gap: float = 0.2:
	set(value):
		gap = value
		emit_changed()
## The longest time from the first press of a chord to its last.
@export_range(0.0, 0.2, 0.001, "or_greater", "suffix:s") var chord: float = 0.05:
	set(value):
		chord = value
		emit_changed()
## Whether a press that could become a chord is held back, or starts its move at once and is
## cancelled by the chord.
@export_enum("Wait", "Cancel") var chord_mode: int = 0:
	set(value):
		chord_mode = value
		emit_changed()
## How long a button is down when it becomes a hold, and can no longer be a tap.
@export_range(0.001, 1.0, 0.001, "or_greater", "suffix:s") var hold: float = 0.25:
	set(value):
		hold = value
		emit_changed()
## How long a direction is held to make a charge.
@export_range(0.001, 2.0, 0.001, "or_greater", "suffix:s") var charge: float = 0.75:
	set(value):
		charge = value
		emit_changed()
## A button that is down again within this long has only bounced, and stays held.
@export_range(0.0, 0.1, 0.001, "or_greater", "suffix:s") var debounce: float = 0.0:
	set(value):
		debounce = value
		emit_changed()

@export_group("Stick")
## The stick gives a direction from this far out.
@export_range(0.0, 1.0, 0.01) var stick_on: float = 0.5:
	set(value):
		stick_on = value
		emit_changed()
## It is neutral again below this, or below [member stick_on] if that is less.
@export_range(0.0, 1.0, 0.01) var stick_off: float = 0.4:
	set(value):
		stick_off = value
		emit_changed()
## An axis turns on at this share of the other axis. A lower one makes the diagonals wider.
@export_range(0.0, 1.0, 0.005) var slope_on: float = 0.52:
	set(value):
		slope_on = value
		emit_changed()
## It turns off below this share, or below [member slope_on] if that is less.
@export_range(0.0, 1.0, 0.005) var slope_off: float = 0.315:
	set(value):
		slope_off = value
		emit_changed()
## What the keys for left and right give together.
@export_enum("Neutral", "Last", "First") var opposites_x: int = 0:
	set(value):
		opposites_x = value
		emit_changed()
## What the keys for up and down give together.
@export_enum("Neutral", "Last", "First", "Up") var opposites_y: int = 0:
	set(value):
		opposites_y = value
		emit_changed()


## These settings for [method ForgiveIntents.set_controls], on a clock of [param units_per_second].
func to_rules(units_per_second: int) -> Dictionary:
	var all: Dictionary = {
		"stick_on": roundi(stick_on * 127.0),
		"stick_off": roundi(minf(stick_off, stick_on) * 127.0),
		"slope_on": roundi(slope_on * 1000.0),
		"slope_off": roundi(minf(slope_off, slope_on) * 1000.0),
	}
	for time: String in ["gap", "chord", "hold", "charge", "debounce"]:
		all[time] = roundi(get(time) * units_per_second)
	for choice: String in ["chord_mode", "opposites_x", "opposites_y"]:
		all[choice] = get(choice)
	return all
