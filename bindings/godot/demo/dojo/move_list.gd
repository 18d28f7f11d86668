extends GridContainer
## Lists each move with its pattern, and says why it did or did not come out.

@export var moves: ForgiveIntentsNode

# Each action that has a pattern, with the label for its verdict.
var verdicts: Dictionary = {}


func _ready() -> void:
	moves.rules.changed.connect(_fill, CONNECT_DEFERRED)
	_fill()


func _process(_delta: float) -> void:
	for action: StringName in verdicts:
		verdicts[action].text = moves.explain_pattern(action)


func _fill() -> void:
	verdicts.clear()
	for label: Node in get_children():
		label.queue_free()
	for action: StringName in moves.intents.get_actions():
		var patterns: PackedStringArray = moves.intents.get_patterns(action)
		if patterns:
			_add_label(action.capitalize())
			_add_label(patterns[0])
			verdicts[action] = _add_label("")
			verdicts[action].modulate = Color("8792a5")


func _add_label(text: String) -> Label:
	var label: Label = Label.new()
	label.text = text
	label.add_theme_font_size_override(&"font_size", 14)
	add_child(label)
	return label
