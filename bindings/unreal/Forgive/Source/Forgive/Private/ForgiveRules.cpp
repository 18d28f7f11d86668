#include "ForgiveRules.h"

#include "Animation/AnimMontage.h"
#include "ForgiveActionSet.h"
#include "ForgiveConvert.h"
#include "InputAction.h"

namespace ForgiveRules
{
constexpr int32 MaxTags = 64;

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

FForgiveRules::FForgiveRules(const UForgiveActionSet* Set, fgv_intents Running) : Intents(Running)
{
	fgv_intents_config Config = {};
	fgv_intents_config_init(&Config, sizeof Config, ForgiveConvert::UnitsPerSecond);
	if (Intents.id == 0 && fgv_intents_create(&Config, &Intents) == FGV_OK)
	{
		fgv_intents_keep_losses(Intents, 128);
	}
	if (Intents.id == 0 || !Set)
	{
		return;
	}

	FForgiveErrorTrap Trap;
	Set->Rules.IsEmpty() ? DefineAll(*Set, Trap) : Load(*Set, Trap);
	if (!bRefused)
	{
		CheckControls(*Set);
	}
	// OnExpired is read from the trace, which is emptied at each ask.
	fgv_intents_get_config(Intents, &Config, sizeof Config);
	Config.trace_capacity = 256;
	fgv_intents_configure(Intents, &Config);
}

void FForgiveRules::DefineAll(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap)
{
	fgv_intents_config Config = {};
	fgv_intents_get_config(Intents, &Config, sizeof Config);
	Config.move_tags = ForgiveRules::ToMask(Set.MoveTags, Tags);
	fgv_intents_configure(Intents, &Config);
	DefineQueues(Set, Trap);
	SetControls(Set, Trap);
	DefineButtons(Set, Trap);

	TArray<const FForgiveActionConfig*> Defined;
	for (int32 Index = 0; Index < Set.Actions.Num(); ++Index)
	{
		const FForgiveActionConfig& Action = Set.Actions[Index];
		const FString Fault = Define(Set, Action, Trap);
		if (Fault.IsEmpty())
		{
			Defined.Add(&Action);
			BindPatterns(Action);
			continue;
		}
		Faults.Add(FString::Printf(TEXT("action %d (%s) is left out, because %s"), Index,
			*Action.Action.ToString(), *Fault));
	}
	for (int32 Id = 0; Id < Defined.Num(); ++Id)
	{
		AddCancels(Id, *Defined[Id], Trap);
	}
	ShareButtons();
	Tags.SetNum(FMath::Min(Tags.Num(), ForgiveRules::MaxTags));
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

	const UAnimMontage* Montage = Set.Montages.FindRef(Config.Action);
	Rules.length = ForgiveConvert::ToDuration(
		Config.Length == 0 && Montage ? Montage->GetPlayLength() : Config.Length);
	Rules.cooldown = ForgiveConvert::ToDuration(Config.Cooldown);
	Rules.follow_up = Config.bFollowUp ? 1 : 0;
	Rules.no_fallback = Config.bNoFallback ? 1 : 0;

	UInputAction* Input = Config.Patterns.IsEmpty() ? Config.InputAction.Get() : nullptr;
	const auto SharesInput = [&](const FForgiveActionConfig& Other)
	{ return &Other != &Config && Other.Patterns.IsEmpty() && Other.InputAction.Get() == Input; };
	if (Input && Set.Actions.IndexOfByPredicate(SharesInput) != INDEX_NONE)
	{
		Rules.input = static_cast<uint32>(SharedInputs.AddUnique(Input)) + 1;
	}

	TArray<FGameplayTag> Known = Tags;
	for (const FForgiveCancelConfig& Cancel : Config.Cancels)
	{
		ForgiveRules::ToMask(Cancel.Needs, Known);
	}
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
	Defined.Input = Input;
	Defined.bRouted = Input &&
		Actions.IndexOfByPredicate([&](const UForgiveIntentComponent::FAction& Other)
			{ return Other.Input.Get() == Input; }) != INDEX_NONE;
	Defined.CancelWindows = Config.CancelWindows;
	Defined.Cancellable = Config.Cancellable;
	Actions.Add(Defined);
	return FString();
}

void FForgiveRules::AddCancels(
	int32 Id, const FForgiveActionConfig& Config, const FForgiveErrorTrap& Trap)
{
	for (int32 Index = 0; Index < Config.Cancels.Num(); ++Index)
	{
		const FForgiveCancelConfig& Cancel = Config.Cancels[Index];
		const fgv_time End = Cancel.End > 0 ? ForgiveConvert::ToDuration(Cancel.End) : FGV_MOVE_END;
		FString Fault = TEXT("its Into has none of the set's actions");
		for (int32 Into = 0; Into < Actions.Num(); ++Into)
		{
			if (Actions[Into].Name.MatchesAny(Cancel.Into))
			{
				const fgv_status Status = fgv_intents_add_cancel(Intents, static_cast<uint32>(Id),
					static_cast<uint32>(Into), ForgiveConvert::ToDuration(Cancel.Start), End,
					ForgiveRules::ToMask(Cancel.Needs, Tags));
				Fault = Status == FGV_OK ? FString() : Trap.Message;
			}
		}
		if (!Fault.IsEmpty())
		{
			Faults.Add(FString::Printf(TEXT("cancel %d of %s is left out, because %s"), Index,
				*Config.Action.ToString(), *Fault));
		}
	}
}
