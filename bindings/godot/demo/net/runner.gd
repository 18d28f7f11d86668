extends Polygon2D
## The simulation that client and server share, in whole pixels.

const ACTIONS: Array[StringName] = [&"move", &"jump"]
const RATE: int = 60

var place: Vector2i = Vector2i(200, 540)
var rise: int = 0

@onready var jump: ForgiveJumpNode = $Jump


func _process(_delta: float) -> void:
	position = place


func step(inputs: ForgiveFrameInputs) -> void:
	jump.feed_frame(inputs)
	jump.advance(1.0 / RATE)
	jump.set_grounded(place.y == _ground(place.x))
	if jump.try_consume():
		rise = 15
	_move(inputs.get_value(&"move").x * 5)


func save() -> PackedByteArray:
	return var_to_bytes([place, rise, jump.state])


func restore(state: PackedByteArray) -> void:
	var parts: Array = bytes_to_var(state)
	place = parts[0]
	rise = parts[1]
	jump.state = parts[2]


func _move(run: int) -> void:
	var x: int = clampi(place.x + run, 12, 1140)
	if place.y <= _ground(x):
		place.x = x
	place.y = mini(place.y - rise, _ground(place.x))
	rise = rise - 1 if place.y < _ground(place.x) else 0


static func _ground(x: int) -> int:
	return 620 if x >= 412 and x <= 688 else 540
