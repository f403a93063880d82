using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Goap.Samples;
using NUnit.Framework;
using UnityEngine;

namespace Goap.Tests
{
public class SampleTests : SceneFixture
{
    static DateTime now;

    class Clocked : Village
    {
        protected override DateTime UtcNow => now;
    }

    static string Read(string file) => File.ReadAllText(
        Path.Combine(Folders.Source, "bindings/csharp/package/Samples~/Village", file));

    static string[] Find(string pattern)
    {
        return Regex.Matches(Read("Village.unity"), pattern)
            .Cast<Match>()
            .Select(match => match.Groups[1].Value)
            .ToArray();
    }

    // With the settings of the sample's scene.
    Village Launch()
    {
        return Open<Clocked>(
            village =>
            {
                village.axes = (Axes) int.Parse(Find(@"axes: (\d)").Single());
                village.tags = Find(@"  - (\w+)\n");
                village.catchUpAfterPause = Find(@"catchUpAfterPause: (\d)").Single() == "1";
                village.woodcutterDomain = Asset(Read("woodcutter.yaml"), "woodcutter");
            });
    }

    [Test]
    public void TheVillageEarnsWhilePlayedPausedAndClosed()
    {
        PlayerPrefs.DeleteAll();
        now = new DateTime(2030, 1, 1);
        Village village = Launch();
        Engine.Play(60);
        long minute = village.Gold;
        Assert.Greater(minute, 30);
        AssertNear(
            Vector3.forward, Resources.FindObjectsOfTypeAll<GoapAgent>()[0].transform.forward);

        Engine.ReloadScripts();
        village = (Village)Scene;
        Engine.Send("OnApplicationPause", true);
        now = now.AddMinutes(10);
        Engine.Send("OnApplicationPause", false);
        Engine.Send("OnGUI");
        StringAssert.Contains("away for 600 seconds:\nchop x", GUI.LastLabel);
        long earned = village.Gold;
        Assert.Greater(earned, 10 * minute);

        Engine.Quit();
        now = now.AddMinutes(11);
        Engine.Start();
        village = Launch();
        Engine.Frame(0);
        Assert.AreEqual(2 * earned, village.Gold, minute);
        Assert.IsEmpty(Debug.Warnings);
    }
}
}
