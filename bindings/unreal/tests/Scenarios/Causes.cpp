// Explanations, the debug display and captures.

#include "Engine/Canvas.h"
#include "GameFramework/HUD.h"
#include "HAL/IConsoleManager.h"
#include "Jumper.h"
#include "Misc/Paths.h"
#include "Player.h"

SCENARIO(each_lost_request_is_announced_once_with_its_tags_and_its_rival)
{
	FPlayer Player;
	Player.Set->Queues.Add({TEXT("Moves"), 1, EForgiveWhenFull::NewestWins, false});
	Player.Define(Heavy).Queue = TEXT("Moves");
	Player.Define(Light).Queue = TEXT("Moves");
	Player.StartAttacking();
	Player.Press(Light);
	Player.Press(Heavy);
	FForgiveWhy Why;
	EXPECT(Player.Intents->Explain(Heavy, Why) && Why.Tags.HasTag(Attacking));
	EXPECT(Why.Text == TEXT("The press was blocked by \"State.Attacking\"."));
	Player.Run(9);
	Player.Recover();
	Player.Run(30);
	if (EXPECT(Player.Losses.size() == 2))
	{
		const auto& [First, Replaced] = Player.Losses[0];
		const auto& [Second, Blocked] = Player.Losses[1];
		EXPECT(First == Light && Replaced.Cause == EForgiveCause::Replaced &&
			Replaced.OtherAction == Heavy);
		EXPECT(
			Second == Heavy && Blocked.Cause == EForgiveCause::Blocked && Near(Blocked.By, 0.05));
	}
	Player.Press(Heavy);
	EXPECT(!Player.Intents->Explain(Heavy, Why) && Why.Text.IsEmpty());
}

SCENARIO(a_handler_of_a_loss_may_lose_another_or_destroy_the_pawn)
{
	FPlayer Player;
	Player.Define(Light).DroppedBy.AddTag(Attacking);
	Player.StartAttacking();
	Player.Intents->OnLost.DoubleListen(
		[&](FGameplayTag, const FForgiveWhy&) {
			Player.Losses.size() < 3 ? Player.Intents->Request(Light) : Player.Character->Destroy();
		});
	Player.Press(Light);
	Player.Run(2);
	EXPECT(Player.Losses.size() == 2);
	Player.Run(5);
	EXPECT(Player.Losses.size() == 3);
}

/** A player with both a jump and intents, who has lost one press of each. */
struct FUnluckyPlayer : FPlayer
{
	FUnluckyPlayer()
	{
		Character->DoubleName = TEXT("BP_Hero_C_0");
		Add()->DoubleName = TEXT("Intents");
		Define(Light);
		StartAttacking();
	}

	void LosePresses()
	{
		Run();
		World->DoubleLedge = -1;
		Run(9);
		Jump->PressJump();
		Press(Light);
		Run(30);
	}

	UForgiveJumpComponent* Jump =
		Character->CreateDefaultSubobject<UForgiveJumpComponent>(TEXT("Jump"));
};

static std::wstring ShowDebug(const TCHAR* Name, AActor* Target)
{
	AHUD* HUD = NewObject<AHUD>();
	UCanvas* Canvas = NewObject<UCanvas>();
	HUD->DoubleShown = Name;
	HUD->DoubleTarget = Target;
	float Height = 0, Top = 0;
	AHUD::OnShowDebugInfo.Broadcast(HUD, Canvas, {}, Height, Top);
	return Canvas->DisplayDebugManager.DoubleText;
}

SCENARIO(showdebug_forgive_lists_the_targets_presses)
{
	FUnluckyPlayer Player;
	Player.LosePresses();
	const std::wstring Shown = ShowDebug(TEXT("forgive"), Player.Character);
	Expect(Shown ==
			L"FORGIVE: BP_Hero_C_0\n"
			"Jump: 1 pressed, 0 on time, 0 forgiven, 1 lost\n"
			"  The jump was lost. The press came 49.8 ms after coyote time.\n"
			"Intents: 1 pressed, 0 on time, 0 forgiven, 1 lost\n"
			"  State.Attacking is on.\n"
			"  Action.Light was lost. The press was blocked by \"State.Attacking\".\n",
		Shown.c_str());
	EXPECT(ShowDebug(TEXT("physics"), Player.Character).empty());
	EXPECT(ShowDebug(TEXT("forgive"), nullptr).ends_with(L"no Forgive intent component.\n"));
}

// The suite then reads the file with `forgive why`.
SCENARIO(one_capture_outlives_a_pawn_and_holds_the_next)
{
	const auto Run = &FAutoConsoleCommandWithWorldAndArgs::DoubleRun;
	Run(TEXT("Forgive.SaveCapture"), nullptr);
	EXPECT(Logged(TEXT("run Forgive.StartCapture")));
	Run(TEXT("forgive.startcapture"), nullptr);
	EXPECT(Logged(TEXT("Capturing")));

	FUnluckyPlayer().LosePresses();
	UObject::DoubleCollectAll();
	FPlayer Next;
	Next.Define(Heavy);
	Next.StartAttacking();
	Next.Run();
	Next.Press(Heavy);
	Next.Run(30);
	Run(TEXT("Forgive.SaveCapture"), Next.World);
	EXPECT(GDoubleLog.size() == 1 && Logged(TEXT("Forgive/2000.01.02-03.04.05.fgvc\"")));

	const TGuardValue<FString> Unwritable(FPaths::DoubleSaved, TEXT("/dev/null"));
	Run(TEXT("Forgive.SaveCapture"), Next.World);
	EXPECT(Logged(TEXT("could not be written")));
	Run(TEXT("Forgive.StopCapture"), nullptr);
}
