// An action set's buttons, stick and patterns.

#include "ForgiveRules.h"

#include "ForgiveActionSet.h"
#include "ForgiveConvert.h"
#include "InputAction.h"

namespace ForgiveRules
{
constexpr int32 MaxButtons = 28;

static uint32 ToUnits(float Share, double Whole)
{
	return Share > 0 ? static_cast<uint32>(FMath::RoundToInt64(FMath::Min(Share, 1.0f) * Whole))
					 : 0;
}
}

void FForgiveRules::SetControls(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap)
{
	const FForgiveControlsConfig& Given = Set.Controls;
	fgv_controls_config Config = {};
	fgv_intents_get_controls(Intents, &Config, sizeof Config);
	Config.gap = ForgiveConvert::ToTime(Given.Gap);
	Config.chord = ForgiveConvert::ToTime(Given.Chord);
	Config.chord_mode = Given.bChordsCancel ? FGV_CHORD_CANCEL : FGV_CHORD_WAIT;
	Config.hold = ForgiveConvert::ToTime(Given.Hold);
	Config.charge = ForgiveConvert::ToTime(Given.Charge);
	Config.debounce = ForgiveConvert::ToTime(Given.Debounce);
	Config.stick_on = ForgiveRules::ToUnits(Given.StickOn, 127);
	Config.stick_off = ForgiveRules::ToUnits(Given.StickOff, 127);
	Config.slope_on = ForgiveRules::ToUnits(Given.SlopeOn, 1000);
	Config.slope_off = ForgiveRules::ToUnits(Given.SlopeOff, 1000);
	if (fgv_intents_set_controls(Intents, &Config) != FGV_OK)
	{
		Faults.Add(FString::Printf(TEXT("its Controls are left out, because %s"), *Trap.Message));
	}
}

void FForgiveRules::DefineButtons(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap)
{
	const bool bFromFile = !Set.Rules.IsEmpty();
	if (!bFromFile &&
		Set.Actions.IndexOfByPredicate([](const FForgiveActionConfig& Action)
			{ return !Action.Patterns.IsEmpty(); }) == INDEX_NONE)
	{
		return;
	}
	for (int32 Index = 0; Index < Set.Buttons.Num(); ++Index)
	{
		const FForgiveButtonConfig& Button = Set.Buttons[Index];
		const auto IsTwin = [&](const FForgiveButtonConfig& Other)
		{ return Other.Name == Button.Name || Other.InputAction == Button.InputAction; };
		UForgiveIntentComponent::FControl Control;
		Control.Input = Button.InputAction.Get();
		Control.Bit = 1u << Controls.Num();
		const FString Name = Button.Name.ToString();
		FString Fault;
		if (Controls.Num() == ForgiveRules::MaxButtons)
		{
			Fault = TEXT("a set can have 28 buttons");
		}
		else if (Button.Name.IsNone() || !Button.InputAction ||
			Set.Buttons.IndexOfByPredicate(IsTwin) != Index)
		{
			Fault = TEXT("each button needs a Name and an Input Action of its own");
		}
		else if ((bFromFile ? fgv_intents_find_buttons(Intents, TCHAR_TO_UTF8(*Name), &Control.Bit)
							: fgv_intents_name_buttons(
								  Intents, TCHAR_TO_UTF8(*Name), Control.Bit)) != FGV_OK)
		{
			Fault = Trap.Message;
		}
		if (Fault.IsEmpty())
		{
			Controls.Add(Control);
			continue;
		}
		Faults.Add(FString::Printf(TEXT("button %d is left out, because %s"), Index, *Fault));
	}
	UForgiveIntentComponent::FControl Stick;
	Stick.Input = Set.Stick.Get();
	Controls.Add(Stick);
	if (Set.Stick && Set.Stick->ValueType != EInputActionValueType::Axis2D)
	{
		Faults.Add(TEXT("the Stick needs an Input Action whose Value Type is Axis2D"));
	}
}

void FForgiveRules::ShareButtons()
{
	for (int32 Id = 0; Id < Actions.Num(); ++Id)
	{
		const int32 Button =
			Controls.IndexOfByPredicate([&](const UForgiveIntentComponent::FControl& Control)
				{ return Control.Bit != 0 && Control.Input.Get() == Actions[Id].Input.Get(); });
		if (Button != INDEX_NONE &&
			fgv_intents_share_button(
				Intents, static_cast<uint32>(Id), static_cast<uint32>(Button)) == FGV_OK)
		{
			Actions[Id].bRouted = true;
		}
	}
}

/** Binds the patterns of the action that was defined last. */
void FForgiveRules::BindPatterns(const FForgiveActionConfig& Config)
{
	const int32 Id = Actions.Num() - 1;
	const TArray<FString>& Patterns = Config.Patterns;
	for (int32 Index = 0; Index < Patterns.Num(); ++Index)
	{
		fgv_pattern_error Error = {};
		if (fgv_intents_bind(Intents, static_cast<uint32>(Id), TCHAR_TO_UTF8(*Patterns[Index]),
				&Error) != FGV_OK)
		{
			const FString Advice = Error.kind == FGV_PATTERN_NAME
				? FString::Printf(TEXT("at offset %d: none of the set's Buttons has this name. "
									   "Write directions as numpad digits: 236 for qcf or d,df,f"),
					  static_cast<int32>(Error.offset))
				: FString(UTF8_TO_TCHAR(Error.message));
			Faults.Add(FString::Printf(
				TEXT("pattern %d of %s is wrong %s"), Index, *Config.Action.ToString(), *Advice));
		}
		else
		{
			Actions[Id].Patterns.Add(Index);
		}
	}
}

void FForgiveRules::CheckControls(const UForgiveActionSet& Set)
{
	uint32 Missing = 0;
	fgv_intents_get_pattern_controls(Intents, &Missing);
	if ((Missing & FGV_KEY_UP) != 0 && !Set.Stick)
	{
		Faults.Add(TEXT("a pattern has directions, so the set needs a Stick"));
	}
	for (const UForgiveIntentComponent::FControl& Control : Controls)
	{
		Missing &= ~Control.Bit;
	}
	for (int32 Bit = 0; Bit < ForgiveRules::MaxButtons; ++Bit)
	{
		if ((Missing >> Bit & 1) != 0)
		{
			Faults.Add(FString::Printf(
				TEXT("a pattern has button %d, counted from 0, so the set's Buttons need it"),
				Bit));
		}
	}
}
