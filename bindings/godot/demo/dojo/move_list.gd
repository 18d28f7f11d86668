extends GridContainer
## Lists each move with its pattern, and says why it did or did not come out.

@export var moves: ForgiveIntentsNode

# Each action that has a pattern, with the label for its verdict.
var verdicts: Dictionary = {}


func _ready() -> void:
	for rules: ForgiveAction in moves.actions:
		_add_label(rules.action.capitalize())
		_add_label(rules.patterns[0] if rules.patterns else String(rules.action))
		var verdict: Label = _add_label("")
		verdict.modulate = Color("8792a5")
		if rules.patterns:
			verdicts[rules.action] = verdict


func _process(_delta: float) -> void:
	for action: StringName in verdicts:
		verdicts[action].text = moves.explain_pattern(action)


func _add_label(text: String) -> Label:
	var label: Label = Label.new()
	label.text = text
	label.add_theme_font_size_override(&"font_size", 14)
	add_child(label)
	return label
