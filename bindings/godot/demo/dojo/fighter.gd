extends Node2D
## Walks, faces the dummy, and acts out each move that its patterns give.

const SPEED: float = 220.0
const DASH: float = 150.0
const BUSY: float = 0.3

@export var dummy: Node2D

var history: Array[StringName] = []

@onready var moves: ForgiveIntentsNode = $Moves


func _physics_process(delta: float) -> void:
	if not moves.get_move():
		position.x += Input.get_axis(&"left", &"right") * SPEED * delta
	position.x = clampf(position.x, 60.0, 1090.0)
	moves.facing_left = dummy.position.x < position.x
	$Facing.scale.x = -1.0 if moves.facing_left else 1.0
	$Facing.scale.y = 0.7 if Input.is_action_pressed(&"down") else 1.0


func _on_move(intent: ForgiveIntent) -> void:
	history.append(intent.action)
	$Caption.text = intent.action.capitalize()
	match intent.action:
		&"dash", &"tackle":
			var end: float = position.x + intent.direction_2d.x * DASH
			create_tween().tween_property(self, ^"position:x", end, BUSY / 2.0)
		&"fireball":
			_throw_ball(1.0)
		&"super":
			_throw_ball(2.5)
		&"uppercut":
			_swing($Facing, ^"position:y", -130.0, 0.0)
		&"parry", &"block":
			_swing($Facing, ^"modulate", Color.DODGER_BLUE, Color.WHITE)
		_:
			_swing($Facing/Arm, ^"scale:x", 1.0, 0.0)


func _swing(part: Node, property: NodePath, out: Variant, back: Variant) -> void:
	var tween: Tween = create_tween()
	tween.tween_property(part, property, out, BUSY / 3.0)
	tween.tween_property(part, property, back, BUSY / 1.5)


func _throw_ball(size: float) -> void:
	var ball: Polygon2D = Polygon2D.new()
	ball.polygon = [Vector2(-24, 0), Vector2(0, -12), Vector2(24, 0), Vector2(0, 12)]
	ball.color = Color.ORANGE
	ball.scale *= size
	ball.position = position + Vector2(0.0, -55.0)
	add_sibling(ball)
	var tween: Tween = ball.create_tween()
	tween.tween_property(ball, ^"position:x", dummy.position.x, 0.6)
	tween.tween_callback(ball.queue_free)
