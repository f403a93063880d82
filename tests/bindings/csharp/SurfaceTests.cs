using System;
using System.Linq;
using System.Runtime.InteropServices;
using NUnit.Framework;

namespace Goap.Tests
{
public class SurfaceTests
{
    [Test]
    public void FindsEveryFunctionInTheNativeLibrary() => Assert.DoesNotThrow(
        () => Marshal.PrelinkAll(typeof(Native)));

    [Test]
    public void LaysOutTheUnionOfAValueAsCDoes()
    {
        Assert.AreEqual(24, Marshal.SizeOf<goap_value>());
        Assert.AreEqual(8, (int)Marshal.OffsetOf<goap_value>("point"));
    }

    [Test]
    public void HasNoNameThatTheUsualNamespacesOfSystemHave()
    {
        string[] usual = { "System", "System.Collections", "System.Collections.Generic",
            "System.IO", "System.Linq", "System.Text", "System.Threading",
            "System.Threading.Tasks" };
        string[] taken = new[] { typeof(object), typeof(Uri), typeof(Enumerable) }
                             .SelectMany(type => type.Assembly.GetExportedTypes())
                             .Where(type => !type.IsNested && usual.Contains(type.Namespace))
                             .Select(type => type.Name)
                             .ToArray();
        Assert.Contains("Action", taken);
        var ours = typeof(Instance).Assembly.GetExportedTypes().Where(t => t.Namespace == "Goap");
        Assert.IsEmpty(ours.Select(type => type.Name).Intersect(taken));
    }
}
}
