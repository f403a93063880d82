using System;
using System.Linq;
using NUnit.Framework;

namespace Goap.Tests
{
public class BigNumberTests : Fixture
{
    static readonly BigNumber Huge = BigNumber.Parse("1.2345e456");
    static readonly BigNumber NaN = double.NaN;

    [Test]
    public void ComputesTheBitsThatAnExpressionDoes()
    {
        domain = Domain.Parse(
            goap, "facts: {a: {type: big, start: 1.2345e456}, b: {type: big, start: 2.5}}");
        Agent agent = crowd.Add(new AgentType(domain));
        Action<string, BigNumber> same = (text, number) =>
            Assert.AreEqual((BigNumber)agent.Evaluate(text), number, text);
        BigNumber b = 2.5;
        same("(a + a / 7) * b - a", (Huge + Huge / 7) * b - Huge);
        same("pow(a, b)", Huge.Pow(b));
        same("sqrt(a)", Huge.Sqrt());
        same("exp(b * 1000)", (b * 1000).Exp());
        same("-a", -Huge);
        Assert.AreEqual(new BigNumber[] { 2, 3, -3, 2.5 },
            new[] { b.Floor(), b.Ceil(), (-b).Round(), (-b).Abs() });
        Assert.AreEqual(456, BigNumber.Parse("1e456").Log10());
        Assert.AreEqual(Math.Log(2.5), b.Log(), 1e-15);
        Assert.AreEqual(0.1 + 0.2, (double)((BigNumber)0.1 + 0.2));
        Assert.AreEqual(Huge, BigNumber.FromParts(Huge.Mantissa, Huge.Scale));
    }

    [Test]
    public void ComparesAsDoublesDo()
    {
        BigNumber same = BigNumber.Parse("12345e452");
        Assert.IsTrue(Huge > 1e308 && -Huge < 0 && Huge >= same && Huge <= same && Huge == same);
        Assert.AreEqual(Huge.GetHashCode(), same.GetHashCode());
        Assert.IsFalse(NaN < 1 || NaN >= 1 || NaN == double.NaN || NaN.IsFinite);
        Assert.IsTrue(NaN != double.NaN);
        Assert.AreEqual(new[] { NaN, -Huge, 0, 1e300, Huge },
            new[] { Huge, 0, NaN, 1e300, -Huge }.OrderBy(number => number).ToArray());
        Assert.AreEqual(default(BigNumber), -default(BigNumber));
    }

    [Test]
    public void IsWrittenAndRead()
    {
        Assert.AreEqual("1.2345e456", Huge.ToString());
        Assert.AreEqual("1.23e456", Huge.ToScientific());
        Assert.AreEqual("1.23 Qa", ((BigNumber)1.234e15).ToShortScale());
        Assert.AreEqual("1.2 Qa", ((BigNumber)1.234e15).ToShortScale(1));
        Assert.AreEqual("inf", (Huge / 0).ToString());
        Assert.AreEqual(Huge / 7, BigNumber.Parse((Huge / 7).ToString()));
        foreach (string bad in new[] { null, "", "1,5", "1\0", "nan", "1e9999999999999999" })
        {
            Assert.IsFalse(BigNumber.TryParse(bad, out BigNumber _), bad);
        }
        StringAssert.Contains(
            "\"1 Qa\"", Assert.Throws<FormatException>(() => BigNumber.Parse("1 Qa")).Message);
        Assert.Throws<ArgumentNullException>(() => BigNumber.Parse(null));
    }

    [Test]
    public void TravelsInValuesListsAndRequests()
    {
        domain = Domain.Parse(goap, @"
facts: {cash: {type: big, start: 0}, won: false}
actions: {win: {needs: [cash >= 1e456], effects: [won]}}
");
        Id cash = domain.Fact("cash");
        Agent agent = crowd.Add(new AgentType(domain));
        agent.Set(cash, 5);
        Assert.AreEqual(5, (double)agent[cash]);
        agent.Set(cash, Huge);
        Assert.IsTrue(agent.Add(cash, Huge));
        Assert.AreEqual(ValueKind.Big, agent[cash].Kind);
        Assert.AreEqual("2.469e456", agent[cash].ToString());
        Assert.Throws<InvalidCastException>(
            () => GC.KeepAlive((BigNumber)agent[domain.Fact("won")]));
        StringAssert.Contains("(nan)", AssertRefused(Status.Refused, () => agent.Set(cash, NaN)));

        BigNumber[] column = { Huge / 7 };
        crowd.GetAgents().Set(cash, column);
        column[0] = 0;
        crowd.GetAgents().Get(cash, column);
        Assert.AreEqual(Huge / 7, column[0]);

        var planner = new Planner(domain);
        var request = new Request { Wants = { "won" }, Agent = agent };
        Assert.AreEqual(PlanStatus.Unreachable, planner.Find(request, new Plan()));
        Assert.AreEqual(PlanStatus.Found, planner.Find(request.Set(cash, Huge), new Plan()));
    }
}
}
