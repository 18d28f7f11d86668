// Cancel windows over abilities, alone, as a listen server's host and as a predicted client.

#include "Animation/AnimMontage.h"
#include "ForgiveGameplayAbility.h"
#include "ForgiveWindowNotifyState.h"
#include "HeroAbility.h"
#include "Machines.h"

/** The attack's window is open from frame 18 to frame 36. Only the dodge may use it. */
template <class DodgeClass = UForgiveGameplayAbility> struct TDuel : FMachines
{
	explicit TDuel(ESeat InSeat) : FMachines(InSeat)
	{
		UForgiveWindowNotifyState* Notify = NewObject<UForgiveWindowNotifyState>();
		Notify->Tag = CancelWindow;
		Swing.Defaults.Montage = NewObject<UAnimMontage>();
		Swing.Defaults.Montage->Notifies.Add({Notify, 0.3f, 0.6f});
		Swing.Defaults.Owns = Attacking;
		Swing.Defaults.Blocks = {L"Ability"};
		Roll.Defaults.Montage = NewObject<UAnimMontage>();
		Roll.Defaults.Name = {L"Ability.Roll"};
		Roll.Defaults.BlockedBy = Attacking;
		Roll.Defaults.Affordable = [this] { return bAffordable; };
		Smash.Defaults.Name = {L"Ability.Smash"};
	}

	void Start()
	{
		FMachines::Start(
			[this](FCaster& Side)
			{
				Side.Define(Light);
				Side.Define(Heavy).BlockedBy = {};
				FForgiveActionConfig& Config = Side.Define(Dodge);
				Config.CancelWindows.AddTag(CancelWindow);
				Config.Cancellable.AddTag(Attacking);
				Side.Grant(Light, Swing);
				Side.Grant(Heavy, Smash);
				Side.Grant(Dodge, Roll);
			});
		Seat == ESeat::Host ? void(Other.System->DoubleActivate(&Swing)) : void();
	}

	/** Whether every machine has the player in that ability alone. */
	bool IsIn(UClass& Class)
	{
		const auto Has = [&](FCaster& Side) {
			return Side.IsActive(Swing) == (&Class == &Swing) &&
				Side.IsActive(Roll) == (&Class == &Roll);
		};
		return Has(Player) &&
			(Seat == ESeat::Client ? Has(Other) : Other.IsActive(Swing) == (Seat == ESeat::Host));
	}

	TAbilityClass<UGameplayAbility> Swing;
	TAbilityClass<UForgiveGameplayAbility> Smash;
	TAbilityClass<DodgeClass> Roll;
	bool bAffordable = true;
};

template <class DodgeClass> static void ExpectTheCancel(ESeat Seat, bool bPerExecution)
{
	const FContext Context(SeatNames[static_cast<int32>(Seat)]);
	TDuel<DodgeClass> Duel(Seat);
	Duel.Swing.Defaults.bPerExecution = Duel.Roll.Defaults.bPerExecution = bPerExecution;
	Duel.Start();
	Duel.Player.Press(Light);
	Duel.Run(14);
	Duel.Player.Press(Dodge);
	Duel.Run();
	EXPECT(Duel.IsIn(Duel.Swing));
	// The dodge travels faster than the attack did, so the server's window is not yet open.
	Duel.Delay = 1;
	Duel.Run(15);
	EXPECT(Duel.IsIn(Duel.Roll) && Duel.Player.Did({Light, Dodge}));
	EXPECT(Duel.Player.System->DoubleFailures.IsEmpty() &&
		Duel.Other.System->DoubleFailures.IsEmpty());
	EXPECT(!Duel.Player.System->HasMatchingGameplayTag(CancelWindow));
}

SCENARIO(a_window_cancels_an_ability_that_blocks_in_both_ways)
{
	for (const ESeat Seat : {ESeat::Alone, ESeat::Host, ESeat::Client})
	{
		ExpectTheCancel<UForgiveGameplayAbility>(Seat, false);
		ExpectTheCancel<UHeroAbility>(Seat, true);
	}
}

SCENARIO(a_window_lifts_nothing_for_another_action_or_for_one_that_cannot_be_paid)
{
	TDuel Duel(ESeat::Alone);
	Duel.Start();
	Duel.Player.Press(Light);
	Duel.Run(20);
	EXPECT(Duel.Player.System->HasMatchingGameplayTag(CancelWindow));
	Duel.bAffordable = false;
	Duel.Player.Press(Dodge);
	Duel.Player.Press(Heavy);
	Duel.Run(8);
	Duel.bAffordable = true;
	Duel.Player.System->GetAnimatingAbility()->bDoubleCancellable = false;
	Duel.Player.Press(Dodge);
	EXPECT(Duel.IsIn(Duel.Swing) && Duel.Player.Did({Light}));
	// A player state outlives the pawn, and must not keep its tag.
	Duel.Player.Character->Destroy();
	EXPECT(!Duel.Player.System->HasMatchingGameplayTag(CancelWindow));
}

SCENARIO(a_server_refuses_a_cancel_that_its_own_montage_does_not_allow)
{
	// The client claims the window in each of these frames of the attack.
	for (const auto& [Frame, bAllowed] :
		{std::pair(11, false), {13, true}, {41, true}, {43, false}})
	{
		TDuel Duel(ESeat::Client);
		Duel.Start();
		Duel.Player.Press(Light);
		Duel.Run(Frame);
		Duel.Player.Intents->SetTag(CancelWindow, true);
		Duel.Player.Press(Dodge);
		EXPECT(Duel.Player.IsActive(Duel.Roll));
		Duel.Run(13);
		EXPECT(Duel.Other.IsActive(Duel.Swing) != bAllowed);
		EXPECT(Duel.Other.IsActive(Duel.Roll) == bAllowed &&
			Duel.Player.IsActive(Duel.Roll) == bAllowed);
	}
}

SCENARIO(a_combo_that_needs_the_windows_tag_passes_on_a_server_that_is_behind)
{
	TDuel Duel(ESeat::Client);
	Duel.Roll.Defaults.Needs = CancelWindow;
	Duel.Start();
	EXPECT(!Duel.Player.System->TryActivateAbilityByClass(&Duel.Roll));
	Duel.Player.Press(Light);
	Duel.Run(14);
	Duel.Player.Press(Dodge);
	Duel.Delay = 1;
	Duel.Run(15);
	EXPECT(Duel.IsIn(Duel.Roll));
}

SCENARIO(a_plain_ability_that_stays_blocked_in_its_window_is_logged_once)
{
	TDuel<UGameplayAbility> Duel(ESeat::Alone);
	Duel.Start();
	Duel.Player.Press(Light);
	Duel.Run(20);
	Duel.Player.Press(Dodge);
	Duel.Run(5);
	EXPECT(Duel.IsIn(Duel.Swing) && GDoubleLog.size() == 1 && Logged(TEXT("AskWithWindows")));
}

SCENARIO(a_server_whose_mesh_plays_no_montage_says_so)
{
	TDuel Duel(ESeat::Client);
	Duel.Other.Character->GetMesh()->VisibilityBasedAnimTickOption =
		EVisibilityBasedAnimTickOption::OnlyTickPoseWhenRendered;
	Duel.Start();
	Duel.Player.Press(Light);
	Duel.Run(20);
	Duel.Player.Press(Dodge);
	Duel.Run(15);
	EXPECT(!Duel.Other.IsActive(Duel.Roll) && GDoubleLog.size() == 1 &&
		Logged(TEXT("Anim Tick Option")));
}
