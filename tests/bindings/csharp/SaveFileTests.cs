using System.Collections.Generic;
using System.IO;
using NUnit.Framework;

namespace Goap.Tests
{
public class SaveFileTests : Fixture
{
    readonly List<string> warnings = new List<string>();
    string folder, path;

    [SetUp]
    public void MakeFolder()
    {
        folder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
        Directory.CreateDirectory(folder);
        path = Path.Combine(folder, "금.json");
        warnings.Clear();
        goap.Warn = warnings.Add;
    }

    [TearDown]
    public void RemoveFolder() => Directory.Delete(folder, recursive: true);

    [Test]
    public void AFileIsMissingAtFirstAndThenRestores()
    {
        Agent agent = crowd.Add(new AgentType(domain));
        Assert.IsFalse(crowd.RestoreFile(path));
        Play(8);
        crowd.SaveFile(path);
        agent.SaveFile(path + "2");
        Play(8);
        Assert.IsTrue(crowd.RestoreFile(path));
        Assert.AreEqual(2, Wood(agent));
        Play(8);
        Assert.IsTrue(agent.RestoreFile(path + "2"));
        Assert.AreEqual(2, Wood(agent));
        Assert.AreEqual(2, Directory.GetFiles(folder).Length);
        Assert.IsEmpty(warnings);
    }

    [Test]
    public void ARestoreThatLosesSomethingWarnsAndKeepsACopy()
    {
        crowd.Add(new AgentType(domain)).Set(domain.Fact("gold"), 77);
        crowd.SaveFile(path);
        string old = goap.ReadFile(path);
        var updated = new Crowd(goap);
        updated.AddType(new AgentType(Domain.Parse(goap, "facts: {wood: 0}")));
        Assert.IsTrue(updated.RestoreFile(path, out string[] notes));
        updated.SaveFile(path);
        StringAssert.Contains("gold", notes[0]);
        StringAssert.EndsWith(path + ".1.kept", notes[notes.Length - 1]);
        CollectionAssert.AreEqual(notes, warnings);
        Assert.AreEqual(old, File.ReadAllText(path + ".1.kept"));
    }

    [Test]
    public void AFileThatIsDamagedOrCannotBeWrittenThrows()
    {
        goap.WriteFile(path, "{");
        AssertRefused(Status.BadContent, () => crowd.RestoreFile(path));
        AssertRefused(Status.FileError, () => crowd.SaveFile(Path.Combine(folder, "no", "s")));
        AssertRefused(Status.FileError, () => crowd.RestoreFile(folder));
    }

    [Test]
    public void ARefusalWarnsUnlessItIsTried()
    {
        Agent agent = crowd.Add(new AgentType(domain));
        Id gold = domain.Fact("gold"), sell = domain.Action("sell");
        Assert.IsFalse(agent.TryAdd(gold, -1) || agent.TryTap(sell));
        Assert.IsTrue(agent.Add(gold, 1) && agent.Tap(domain.Action("chop")));
        Assert.IsEmpty(warnings);
        Assert.IsFalse(agent.Add(gold, -2) || agent.Tap(sell));
        Assert.AreEqual(2, warnings.Count);
        StringAssert.Contains("gold", warnings[0]);
        StringAssert.Contains("sell", warnings[1]);
    }
}
}
