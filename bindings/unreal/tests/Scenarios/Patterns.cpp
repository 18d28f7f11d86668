// Patterns in an action set.

#include "Misc/DataValidation.h"
#include "Player.h"

const FGameplayTag Fireball{L"Action.Fireball"}, Shot{L"Action.Shot"};

/** A player whose Light is also the button Punch. The controller's tick reads the pad. */
struct FBrawler : FPlayer
{
	FBrawler()
	{
		Punch = Define(Light).InputAction;
		Define(Fireball).Patterns.Add(TEXT("236 Punch"));
		Define(Shot).Patterns.Add(TEXT("]Fire:500ms["));
		Define(Dodge).Patterns.Add(TEXT("66"));
		Set->Buttons.Add({TEXT("Punch"), Punch});
		Set->Buttons.Add({TEXT("Fire"), Gun});
		Set->Stick = NewObject<UInputAction>();
		Set->Stick->ValueType = EInputActionValueType::Axis2D;
	}

	/** Holds a numpad direction, and a button or none, for some frames. */
	void Hold(int32 Digit, const UInputAction* Button = nullptr, int32 Frames = 2)
	{
		Controller->DoubleOnTick = [&]
		{
			const UInputAction* Old = std::exchange(Down, Button);
			Old&& Old != Down ? Input->DoubleFire(Old, ETriggerEvent::Completed) : void();
			Down&& Old != Down ? Input->DoubleFire(Down, ETriggerEvent::Started) : void();
			Down ? Input->DoubleFire(Down, ETriggerEvent::Triggered, {0.5, 0}) : void();
			// The button's event comes before the stick's, and both count for the frame.
			const FVector2D Stick = {(Digit - 1) % 3 - 1.0, (Digit - 1) / 3 - 1.0};
			Digit != 5 ? Input->DoubleFire(Set->Stick, ETriggerEvent::Triggered, Stick) : void();
		};
		Run(Frames);
		Controller->DoubleOnTick = [] {};
	}

	void QuarterCircle(int32 Diagonal = 3, int32 Forward = 6)
	{
		Hold(2);
		Hold(Diagonal);
		Hold(Forward, Punch, 1);
	}

	UInputAction *Punch = nullptr, *Gun = NewObject<UInputAction>();
	const UInputAction* Down = nullptr;
};

SCENARIO(a_motion_gives_its_move_and_not_the_plain_one_which_keeps_its_aim)
{
	FBrawler Player;
	Player.Start();
	AActor* Target = NewObject<AActor>();
	Player.Intents->SetAim(FVector(0, 1, 0), Target);
	Player.QuarterCircle();
	Player.Hold(5, nullptr, 30);
	Player.Hold(5, Player.Punch);
	if (EXPECT(Player.Did({Fireball, Light})))
	{
		const FForgiveIntent &Special = Player.Consumed[0], &Plain = Player.Consumed[1];
		EXPECT(Special.Waited == 0 && Special.Direction == FVector(1, 0, 0) && !Special.Target);
		EXPECT(
			Plain.Target == Target && Plain.Direction == FVector(0, 1, 0) && Plain.Value == 0.5f);
	}
	Player.Intents->bFacingLeft = true;
	Player.Hold(5, nullptr, 30);
	Player.QuarterCircle(1, 4);
	EXPECT(Player.Did({Fireball, Light, Fireball}));
}

SCENARIO(a_dash_moves_the_character_in_the_frame_of_its_last_tap)
{
	FBrawler Player;
	Player.Start();
	Player.Intents->OnConsumed.DoubleListen(
		[&](const FForgiveIntent&) {
			Player.Character->LaunchCharacter({0, 0, 200}, true, true);
		});
	Player.Hold(5);
	Player.Hold(6);
	Player.Hold(5);
	Player.Hold(6, nullptr, 1);
	EXPECT(Player.Did({Dodge}) && Player.Character->GetCharacterMovement()->DoubleBody.Z > 0);
}

SCENARIO(a_charge_has_its_seconds_and_a_move_waits_for_its_tags)
{
	FBrawler Player;
	Player.StartAttacking();
	Player.Hold(5, Player.Gun, 45);
	Player.Hold(5);
	EXPECT(Player.Did({}));
	Player.Recover();
	EXPECT(Player.Did({Shot}) && Near(Player.Consumed[0].Value, 0.75));
}

SCENARIO(a_motion_made_while_time_is_stopped_comes_out)
{
	FBrawler Player;
	Player.Start();
	Player.Character->CustomTimeDilation = 0;
	Player.QuarterCircle();
	EXPECT(Player.Did({Fireball}));
}

SCENARIO(a_charge_takes_the_players_own_time_in_slow_motion)
{
	FBrawler Player;
	Player.Start();
	Player.World->DoubleDilation = 0.25;
	Player.DeltaTime /= 4;
	Player.Hold(5, Player.Gun, 33);
	Player.Hold(5);
	EXPECT(Player.Did({Shot}));
}

SCENARIO(the_sets_controls_outlast_a_removed_context_and_wrong_ones_are_named)
{
	FBrawler Player;
	Player.Set->Controls.Gap = 0.5f;
	Player.Start();
	Player.Subsystem->DoubleUnmapped.Add(Player.Gun);
	Player.Subsystem->ControlMappingsRebuiltDelegate.Broadcast();
	Player.Hold(5);
	Player.Hold(2);
	Player.Hold(3, nullptr, 20);
	Player.Hold(6, nullptr, 20);
	Player.Hold(6, Player.Punch);
	EXPECT(Player.Did({Fireball}));

	Player.Set->Controls.StickOff = 0.9f;
	Player.Intents->SetActionSet(Player.Set);
	EXPECT(GDoubleLog.size() == 1 && Logged(TEXT("its Controls are left out, because")));
}

SCENARIO(a_removed_context_or_a_new_controller_fires_no_charged_shot)
{
	for (const bool bContext : {true, false})
	{
		FBrawler Player;
		Player.Start();
		Player.Hold(5, Player.Gun, 45);
		Player.Subsystem->DoubleUnmapped.Add(Player.Gun);
		bContext ? Player.Subsystem->ControlMappingsRebuiltDelegate.Broadcast() : Player.Possess();
		Player.Hold(5, bContext ? nullptr : Player.Gun, 45);
		Player.Hold(5);
		EXPECT(Player.Did({}));
	}
}

SCENARIO(a_missed_move_is_explained_by_its_place_in_the_list)
{
	FBrawler Player;
	Player.Set->Actions[1].Patterns[0] = TEXT("qcf");
	Player.Set->Actions[1].Patterns.Add(TEXT("236 Punch"));
	Player.Start();
	EXPECT(Logged(TEXT("pattern 0 of Action.Fireball")));
	Player.Hold(2);
	Player.Hold(3);
	Player.Hold(6, nullptr, 15);
	Player.Hold(6, Player.Punch);
	FForgiveWhy Why;
	EXPECT(Player.Intents->ExplainPattern(Fireball, Why, 1) && Player.Did({Light}));
	EXPECT(Why.Cause == EForgiveCause::Late && Why.Step == 4 && Near(Why.By, 0.05));
	EXPECT(!Player.Intents->ExplainPattern(Fireball, Why) && Logged(TEXT("has no pattern 0")));
}

/** Whether data validation gives just one error, which has `Text`, or none if that is null. */
static bool Validates(
	[[maybe_unused]] const UForgiveActionSet& Set, [[maybe_unused]] const TCHAR* Text)
{
#if WITH_EDITOR
	FDataValidationContext Context;
	const bool bValid = Set.IsDataValid(Context) == EDataValidationResult::Valid;
	const TArray<FString>& Errors = Context.DoubleErrors;
	return bValid == !Text && Errors.Num() == !bValid && GDoubleLog.empty() &&
		(bValid || Errors[0].DoubleText.find(Text) != std::wstring::npos);
#else
	return true;
#endif
}

/** Data validation and the log both have `Text` as the one fault, and the rest of the set works. */
static void ExpectFault(const std::function<void(UForgiveActionSet&)>& Spoil, const TCHAR* Text)
{
	const FContext Context(Text);
	FBrawler Player;
	Spoil(*Player.Set);
	EXPECT(Validates(*Player.Set, Text));
	Player.Start();
	EXPECT(GDoubleLog.size() == 1 && Logged(Text));
	Player.Hold(5, Player.Punch);
	EXPECT(Player.Did({Light}));
}

SCENARIO(each_fault_in_the_patterns_is_named_by_validation_and_in_the_log)
{
	const std::pair<const TCHAR*, const TCHAR*> Patterns[] = {
		{TEXT("236 Pnuch"), TEXT("pattern 0 of Action.Fireball is wrong at offset 4: none of the")},
		{TEXT("[Fire:500]"), TEXT("at offset 6: this time needs a unit")},
		{TEXT("2↘6 Punch"), TEXT("at offset 1")},
		{TEXT("Punch %s\n\x1b"), TEXT("at offset 6")},
		{TEXT(""), TEXT("empty")},
	};
	for (const auto& Case : Patterns)
	{
		ExpectFault(
			[&](UForgiveActionSet& Set) { Set.Actions[1].Patterns[0] = Case.first; }, Case.second);
	}
	ExpectFault(
		[](UForgiveActionSet& Set) {
			Set.Buttons.Add({TEXT("PUNCH"), NewObject<UInputAction>()});
		},
		TEXT("button 2 is left out, because each button needs"));
	ExpectFault(
		[](UForgiveActionSet& Set) {
			Set.Buttons.Add({TEXT("Heavy Kick"), NewObject<UInputAction>()});
		},
		TEXT("button 2 is left out, because name"));
	ExpectFault([](UForgiveActionSet& Set)
		{ Set.Stick->ValueType = EInputActionValueType::Boolean; },
		TEXT("Axis2D"));
	ExpectFault([](UForgiveActionSet& Set) { Set.Stick = nullptr; }, TEXT("needs a Stick"));
}

SCENARIO(case_and_spaces_in_a_pattern_make_no_difference)
{
	for (const TCHAR* Text :
		{TEXT("236punch"), TEXT(" 2, 3, 6 + PUNCH\r\n"), TEXT("236\u00a0Punch")})
	{
		FBrawler Player;
		Player.Set->Actions[1].Patterns[0] = Text;
		EXPECT(Validates(*Player.Set, nullptr));
		Player.Start();
		Player.QuarterCircle();
		EXPECT(Player.Did({Fireball}));
	}
}
