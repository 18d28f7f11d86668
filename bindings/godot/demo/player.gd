extends CharacterBody2D
## Runs, jumps off ledges, walls and platforms, chains slashes, and launches the dummy.

const SPEED: float = 260.0
const ACCELERATION: float = 2200.0
const GRAVITY: float = 1700.0
const JUMP_SPEED: float = 600.0
const SHORT_HOP: float = 0.55
const DODGE_SPEED: float = 620.0

@export var dummy: Node2D

var combo: Array[StringName] = []

# The speed of the platform that it jumped from.
var _carried: float = 0.0

@onready var jump: ForgiveJumpNode = $Jump
@onready var abilities: ForgiveIntentsNode = $Abilities
@onready var animations: AnimationPlayer = $Animations
@onready var _facing: Node2D = $Facing
@onready var _start: Vector2 = position


func _physics_process(delta: float) -> void:
	var direction: float = Input.get_axis(&"left", &"right")
	if direction:
		_facing.scale.x = signf(direction)
	abilities.set_aim(Vector2(_facing.scale.x, 0.0))
	if is_on_floor():
		_carried = 0.0
	if abilities.get_move() != &"dodge":
		velocity.x = move_toward(velocity.x, direction * SPEED + _carried, ACCELERATION * delta)
	velocity.y += GRAVITY * delta

	var result: ForgiveJumpResult = jump.try_consume()
	if result:
		velocity.y = -JUMP_SPEED * (1.0 if result.held else SHORT_HOP)
		if result.source == Forgive.JUMP_WALL:
			velocity = Vector2(-result.wall_side * 1.6 * SPEED, velocity.y)
		# The body's `platform_on_leave` is Do Nothing, or it would add this too.
		_carried = result.platform_velocity_2d.x
		velocity.x += _carried

	move_and_slide()
	$Caption.text = " > ".join(combo) if abilities.get_move() else ""
	if position.y > 800.0:
		position = _start
		velocity = Vector2.ZERO
		jump.reset()


func _on_jump_released() -> void:
	if velocity.y < 0.0:
		velocity.y *= SHORT_HOP


func _on_ability_consumed(intent: ForgiveIntent) -> void:
	if intent.action in [&"slash1", &"heavy", &"dodge"]:
		combo.clear()
	combo.append(intent.action)
	animations.stop()
	if intent.action == &"dodge":
		$Facing/Blade.scale.x = 0.0
		velocity.x = intent.direction_2d.x * DODGE_SPEED
	else:
		animations.play(abilities.get_animation(intent.action))


# Each attack's animation calls this.
func _strike() -> void:
	if dummy.position.distance_to(position + Vector2(40.0 * _facing.scale.x, 0.0)) < 50.0:
		abilities.set_tag(&"hit", true)
		var height: float = 130.0 if abilities.get_move() == &"launcher" else 6.0
		var tween: Tween = create_tween().set_trans(Tween.TRANS_QUAD)
		tween.tween_property(dummy, ^"offset:y", -height, 0.03 * sqrt(height)).set_ease(
			Tween.EASE_OUT
		)
		tween.tween_property(dummy, ^"offset:y", 0.0, 0.03 * sqrt(height)).set_ease(Tween.EASE_IN)
