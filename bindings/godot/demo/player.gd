extends CharacterBody2D
## Runs, jumps off ledges, walls and platforms, and chains attacks.

const SPEED: float = 260.0
const ACCELERATION: float = 2200.0
const GRAVITY: float = 1700.0
const JUMP_SPEED: float = 600.0
const SHORT_HOP: float = 0.55
const DODGE_SPEED: float = 620.0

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
	if not abilities.has_tag(&"dodging"):
		velocity.x = move_toward(velocity.x, direction * SPEED + _carried, ACCELERATION * delta)
	velocity.y += GRAVITY * delta

	var result: ForgiveJumpResult = jump.try_consume()
	if result:
		velocity.y = -JUMP_SPEED * (1.0 if result.held else SHORT_HOP)
		_carried = result.platform_velocity_2d.x
		velocity.x += _carried
		if result.source == Forgive.JUMP_WALL:
			velocity = Vector2(-result.wall_side * 1.6 * SPEED, velocity.y)

	move_and_slide()
	$Caption.text = " > ".join(combo) if animations.is_playing() else ""
	if position.y > 800.0:
		position = _start
		velocity = Vector2.ZERO
		jump.reset()


func _on_jump_released() -> void:
	if velocity.y < 0.0:
		velocity.y *= SHORT_HOP


func _on_ability_consumed(intent: ForgiveIntent) -> void:
	if not abilities.has_tag(&"combo") or combo.size() == 3:
		combo.clear()
	animations.stop()
	if intent.action == &"dodge":
		$Facing/Blade.scale.x = 0.0
		velocity.x = intent.direction_2d.x * DODGE_SPEED
		abilities.set_tag_for(&"dodging", 0.15)
		abilities.set_tag_for(&"cooldown", 0.6)
	else:
		combo.append(intent.action)
		animations.play(intent.action)
