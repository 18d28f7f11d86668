#include "ForgiveRules.h"

#include "ForgiveActionSet.h"
#include "ForgiveConvert.h"
#include "InputAction.h"

namespace ForgiveRules
{
constexpr int32 MaxTags = 64;
constexpr int32 MaxButtons = 28;

static uint32 ToWhenFull(EForgiveWhenFull WhenFull)
{
	if (WhenFull == EForgiveWhenFull::PriorityWins)
	{
		return FGV_PRIORITY_WINS;
	}
	return WhenFull == EForgiveWhenFull::OldestWins ? FGV_OLDEST_WINS : FGV_NEWEST_WINS;
}

/** Gives each new tag the next bit. Check afterwards that Known has no more than MaxTags. */
static uint64 ToMask(const FGameplayTagContainer& Tags, TArray<FGameplayTag>& Known)
{
	uint64 Mask = 0;
	for (const FGameplayTag& Tag : Tags)
	{
		Mask |= 1ull << (Known.AddUnique(Tag) % MaxTags);
	}
	return Mask;
}
}

FForgiveRules::FForgiveRules(const UForgiveActionSet* Set)
{
	fgv_intents_config Config = {};
	fgv_intents_config_init(&Config, sizeof Config, ForgiveConvert::UnitsPerSecond);
	// Timed tags run on through a freeze, as the engine's own timers and cooldowns do.
	Config.tags_run_in_freeze = ~0ull;
	// OnExpired is read from the trace, which is emptied at each ask.
	Config.trace_capacity = 256;
	if (fgv_intents_create(&Config, &Intents) != FGV_OK || !Set)
	{
		return;
	}
	fgv_intents_keep_losses(Intents, 128);

	FForgiveErrorTrap Trap;
	DefineQueues(*Set, Trap);
	DefineControls(*Set, Trap);
	for (int32 Index = 0; Index < Set->Actions.Num(); ++Index)
	{
		const FForgiveActionConfig& Action = Set->Actions[Index];
		const FString Fault = Define(*Set, Action, Trap);
		if (Fault.IsEmpty())
		{
			BindPatterns(Action);
			continue;
		}
		Faults.Add(FString::Printf(TEXT("action %d (%s) is left out, because %s"), Index,
			*Action.Action.ToString(), *Fault));
	}
	ShareButtons();
	uint32 Used = 0;
	fgv_intents_get_pattern_controls(Intents, &Used);
	if ((Used & FGV_KEY_UP) != 0 && !Set->Stick)
	{
		Faults.Add(TEXT("a pattern has directions, so the set needs a Stick"));
	}
	for (int32 Bit = 0; Bit < Tags.Num(); ++Bit)
	{
		fgv_intents_name_tag(
			Intents, static_cast<uint32>(Bit), TCHAR_TO_UTF8(*Tags[Bit].ToString()));
	}
}

void FForgiveRules::DefineQueues(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap)
{
	for (int32 Index = 0; Index < Set.Queues.Num(); ++Index)
	{
		const FForgiveQueueConfig& Queue = Set.Queues[Index];
		fgv_queue_config Shared = {};
		fgv_queue_config_init(&Shared, sizeof Shared);
		Shared.depth = static_cast<uint32>(Queue.Depth);
		Shared.when_full = ForgiveRules::ToWhenFull(Queue.WhenFull);
		Shared.in_order = Queue.bInOrder ? 1 : 0;
		if (fgv_intents_define_queue(Intents, static_cast<uint32>(Index) + 1, &Shared) != FGV_OK)
		{
			Faults.Add(
				FString::Printf(TEXT("queue %d is left out, because %s"), Index, *Trap.Message));
		}
	}
}

void FForgiveRules::DefineControls(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap)
{
	if (Set.Actions.IndexOfByPredicate([](const FForgiveActionConfig& Action)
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
		else if (fgv_intents_name_buttons(
					 Intents, TCHAR_TO_UTF8(*Button.Name.ToString()), Control.Bit) != FGV_OK)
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
		Actions[Id].bRouted = Button != INDEX_NONE &&
			fgv_intents_share_button(
				Intents, static_cast<uint32>(Id), static_cast<uint32>(Button)) == FGV_OK;
	}
}

/** Returns what is wrong with the action, or nothing once it is defined. */
FString FForgiveRules::Define(
	const UForgiveActionSet& Set, const FForgiveActionConfig& Config, const FForgiveErrorTrap& Trap)
{
	const auto IsTwin = [&](const UForgiveIntentComponent::FAction& Other)
	{ return Other.Name == Config.Action; };
	if (!Config.Action.IsValid() || Actions.IndexOfByPredicate(IsTwin) != INDEX_NONE)
	{
		return TEXT("each action needs an Action tag of its own");
	}
	fgv_action_config Rules = {};
	fgv_action_config_init(&Rules, sizeof Rules, ForgiveConvert::UnitsPerSecond);
	if (!Config.Queue.IsNone())
	{
		const int32 Queue = Set.Queues.IndexOfByPredicate(
			[&](const FForgiveQueueConfig& Shared) { return Shared.Name == Config.Queue; });
		if (Queue == INDEX_NONE)
		{
			return TEXT("its Queue is not one of the set's Queues");
		}
		Rules.queue = static_cast<uint32>(Queue) + 1;
	}
	Rules.window = ForgiveConvert::ToWindow(Config.Window);
	Rules.hold_limit = ForgiveConvert::ToWindow(Config.HoldLimit);
	Rules.priority = Config.Priority;
	Rules.depth = static_cast<uint32>(Config.Depth);
	Rules.when_full = ForgiveRules::ToWhenFull(Config.WhenFull);
	Rules.sample = Config.Sample == EForgiveSample::AtExecution ? FGV_SAMPLE_AT_EXECUTION
		: Config.Patterns.IsEmpty()								? FGV_SAMPLE_AIM_AT_PRESS
																: FGV_SAMPLE_AT_PRESS;
	Rules.drop_on_release = Config.bDropOnRelease ? 1 : 0;
	Rules.runs_in_freeze = Config.bRunsInFreeze ? 1 : 0;

	TArray<FGameplayTag> Known = Tags;
	Rules.needs = ForgiveRules::ToMask(Config.Needs, Known);
	Rules.blocked_by = ForgiveRules::ToMask(Config.BlockedBy, Known);
	Rules.cancel_windows = ForgiveRules::ToMask(Config.CancelWindows, Known);
	Rules.cancellable = ForgiveRules::ToMask(Config.Cancellable, Known);
	Rules.dropped_by = ForgiveRules::ToMask(Config.DroppedBy, Known);
	if (Known.Num() > ForgiveRules::MaxTags)
	{
		return TEXT("the set's rules would use more than 64 different tags");
	}
	if ((Rules.cancellable & ~Rules.blocked_by) != 0)
	{
		return TEXT("a Cancellable tag is not in its Blocked By");
	}
	const uint32 Id = static_cast<uint32>(Actions.Num());
	if (fgv_intents_define(Intents, Id, &Rules) != FGV_OK)
	{
		return Trap.Message;
	}
	fgv_intents_name_action(Intents, Id, TCHAR_TO_UTF8(*Config.Action.ToString()));
	Tags = Known;
	UForgiveIntentComponent::FAction Defined;
	Defined.Name = Config.Action;
	Defined.Input = Config.Patterns.IsEmpty() ? Config.InputAction.Get() : nullptr;
	Defined.CancelWindows = Config.CancelWindows;
	Defined.Cancellable = Config.Cancellable;
	Actions.Add(Defined);
	return FString();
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
