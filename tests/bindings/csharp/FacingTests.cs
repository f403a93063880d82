using NUnit.Framework;
using UnityEngine;

namespace Goap.Tests
{
public class FacingTests : SceneFixture
{
    static readonly Vector3 UpLeft = new Vector3(-0.6f, 0.8f, 0), Left = new Vector3(-1, 0, 0);

    GoapAgent WalkToward(Vector3 direction, Axes axes, Turning turning = Turning.ByAxes)
    {
        Open<GoapCrowd>(crowd => crowd.axes = axes);
        Put("well", direction * 5);
        GoapAgent walker = Hire("ann", Asset(Visitor));
        walker.goapTurning = turning;
        Engine.Play(2);
        AssertNear(direction * 2, walker.transform.position);
        AssertNear(direction, walker.Facing);
        return walker;
    }

    [Test]
    public void In3DItsForwardPointsWhereItGoes() => AssertNear(
        Left, WalkToward(Left, Axes.XZ).transform.forward);

    [Test]
    public void In2DASpriteStaysAsItWasDrawn()
    {
        Transform sprite = WalkToward(UpLeft, Axes.XY).transform;
        AssertNear(Vector3.forward, sprite.forward);
        AssertNear(Vector3.right, sprite.right);
        Assert.AreEqual(1, sprite.localScale.x);
    }

    [Test]
    public void ASpriteThatRotatesStaysInItsPlaneEvenForHalfATurn(
        [Values(Turning.Right, Turning.Up)] Turning turning)
    {
        Transform sprite = WalkToward(Left, Axes.XY, turning).transform;
        AssertNear(Left, turning == Turning.Right ? sprite.right : sprite.up);
        AssertNear(Vector3.forward, sprite.forward);
    }

    [Test]
    public void AMirroredSpriteKeepsItsSizeAndFollowsTheGamesOwnMirroring()
    {
        GoapAgent walker = WalkToward(UpLeft, Axes.XY, Turning.Mirror);
        AssertNear(new Vector3(-1, 1, 1), walker.transform.localScale);
        walker.transform.localScale = new Vector3(2, 2, 1);
        AssertNear(Vector3.right, walker.Facing);
        walker.Facing = Vector3.up;
        Assert.AreEqual(2, walker.transform.localScale.x);
        walker.Facing = Left;
        Assert.AreEqual(-2, walker.transform.localScale.x);
    }

    class Flat : GoapCrowd
    {
        protected override void Configure(
            WorldOptions world, CrowdOptions crowd) => world.Axes = Axes.XY;
    }

    class Lookout : GoapAgent
    {
        protected override void ConfigureType(Stage stage, AgentTypeOptions options)
        {
            options.Sights.Add(
                new Sight { Tags = { "well" }, FieldOfView = 90, Feeds = { ["count"] = "seen" } });
        }
    }

    [TestCase(1, Result = 1)]
    [TestCase(-1, Result = 0)]
    public long In2DASpriteSeesWhatIsInFrontOfIt(int scale)
    {
        Open<Flat>();
        Put("well", new Vector3(5, 0, 0));
        Lookout lookout = Spawn<Lookout>("ann", agent =>
                                                {
                                                    agent.goapDomain = Asset("facts: {seen: 0}");
                                                    agent.transform.localScale =
                                                        new Vector3(scale, 1, 1);
                                                });
        Engine.Play(1);
        return Read(lookout, "seen");
    }
}
}
