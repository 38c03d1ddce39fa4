// Writes what real WPF answers, as JSON: every member of the 3D values called with samples, every constructor of the
// 3D classes, and hit tests and transforms in the scene of scene.xaml.
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Markup;
using System.Windows.Media;
using System.Windows.Media.Media3D;
using Record = System.Collections.Generic.Dictionary<string, object>;

static class Answers
{
    const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
    const int Rounds = 3;

    static readonly object[][] Samples =
    {
        new object[] { 0.25, 2.0, 3.0, 1.5, 7.0 },
        new object[] { false, true },
        new object[] { new Point3D(1, 2, 3), new Point3D(-4, 0.5, 6), new Point3D(2, 3, 4) },
        new object[] { new Vector3D(2, -1, 0.5), new Vector3D(-3, 4, 12), new Vector3D() },
        new object[] { new Point4D(1, 2, 3, 4), new Point4D(-2, 0.5, 7, 1) },
        new object[] { new Size3D(1, 2, 3), new Size3D(0, 5, 0.5), Size3D.Empty },
        new object[] { new Rect3D(0, 1, 2, 3, 4, 5), new Rect3D(1, 2, 3, 1, 1, 9), Rect3D.Empty },
        new object[] { new Quaternion(new Vector3D(1, 2, 2), 50), new Quaternion(-1, 0.5, -2, -3), Quaternion.Identity },
        new object[]
        {
            new Matrix3D(2, 0, 1, 0, 0, 3, 0, 0, -1, 0, 1, 0, 4, 5, 6, 1), new Matrix3D(1, 2, 0, 0.1, 0, 1, 3, 0, 2, 0, 1, -0.2, 1, 1, 1, 2),
            Matrix3D.Identity,
        },
        new object[] { Colors.Teal, Colors.Gold },
    };

    [STAThread]
    static void Main(string[] args)
    {
        List<object> calls = new List<object>(), constructions = new List<object>();
        foreach (var type in typeof(Point3D).Assembly.GetExportedTypes())
        {
            if (type.Namespace != typeof(Point3D).Namespace || type.IsNested) continue;
            foreach (var member in type.GetMembers(Own))
                if (type.IsValueType) for (int round = 0; round < Rounds; round++) Call(type, member, round, calls);
                else if (member is ConstructorInfo && type.IsSubclassOf(typeof(DependencyObject))) Construct((ConstructorInfo)member, constructions);
        }
        var root = (FrameworkElement)XamlReader.Parse(File.ReadAllText(Path.Combine(Path.GetDirectoryName(args[0]), "scene.xaml")));
        root.Measure(new Size(400, 300));
        root.Arrange(new Rect(0, 0, 400, 300));
        root.UpdateLayout();
        // Nothing is rendered, so the elements on the surface get the bounds that hit tests need only from a test of their own.
        VisualTreeHelper.HitTest((Visual)root.FindName("panel"), new Point());
        var all = new Record { ["calls"] = calls, ["constructions"] = constructions, ["spaces"] = Spaces(root), ["hitTests"] = HitTests(root) };
        File.WriteAllText(args[0], JsonSerializer.Serialize(all, new JsonSerializerOptions { NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals }));
    }

    static object Sample(Type type, int index)
    {
        foreach (var samples in Samples) if (samples[0].GetType() == type) return samples[index % samples.Length];
        return null;
    }

    // Null if a parameter has a type with no samples.
    static object[] Arguments(MethodBase method, int first)
    {
        var arguments = Array.ConvertAll(method.GetParameters(), parameter => Sample(parameter.ParameterType, first + parameter.Position));
        return Array.IndexOf(arguments, null) < 0 ? arguments : null;
    }

    // A value that a method changes in place counts as its result.
    static void Call(Type type, MemberInfo member, int round, List<object> calls)
    {
        var method = member as MethodBase;
        if (method == null || method.Name.StartsWith("set_") || method.Name.StartsWith("op_") || method.Name == "GetHashCode") return;
        var self = method.IsStatic || method.IsConstructor ? null : System.Runtime.CompilerServices.RuntimeHelpers.GetObjectValue(Sample(type, round));
        var arguments = method.Name == "Parse" ? new object[] { Sample(type, round).ToString() } : Arguments(method, self == null ? round : round + 1);
        if (arguments == null || (round > 0 && self == null && arguments.Length == 0)) return;
        var call = new Record { ["type"] = type.Name, ["member"] = method.Name, ["self"] = Plain(self), ["arguments"] = Array.ConvertAll(arguments, Plain) };
        try { call["result"] = Plain(method.IsConstructor ? ((ConstructorInfo)method).Invoke(arguments) : method.Invoke(self, arguments) ?? self); }
        catch (TargetInvocationException) { call["throws"] = true; }
        calls.Add(call);
    }

    static void Construct(ConstructorInfo constructor, List<object> constructions)
    {
        var arguments = Arguments(constructor, 0);
        if (arguments == null) return;
        var item = constructor.Invoke(arguments);
        var values = new Record();
        foreach (var property in item.GetType().GetProperties())
            if (property.GetIndexParameters().Length == 0 && property.DeclaringType.Namespace == typeof(Point3D).Namespace && Sample(property.PropertyType, 0) != null)
                values[property.Name] = Plain(property.GetValue(item));
        constructions.Add(new Record { ["type"] = item.GetType().Name, ["arguments"] = Array.ConvertAll(arguments, Plain), ["values"] = values });
    }

    static readonly string[] Names = { "root", "back", "viewport", "group", "near", "inner", "far", "surface", "panel", "badge" };

    static string NameOf(FrameworkElement root, object item) => Array.Find(Names, name => root.FindName(name) == item);

    static List<object> HitTests(FrameworkElement root)
    {
        var tests = new List<object>();
        Action<string, object, string, HitTestFilterBehavior> test = (start, where, filtered, verdict) =>
        {
            var hits = new List<object>();
            HitTestFilterCallback filter = visual => NameOf(root, visual) == filtered ? verdict : HitTestFilterBehavior.Continue;
            HitTestResultCallback note = result =>
            {
                var hit = new Record { ["visual"] = NameOf(root, result.VisualHit) };
                if (result is PointHitTestResult) hit["point"] = Plain(((PointHitTestResult)result).PointHit);
                if (result is RayMeshGeometry3DHitTestResult mesh)
                {
                    hit["point"] = Plain(mesh.PointHit);
                    hit["numbers"] = new[] { mesh.DistanceToRayOrigin, mesh.VertexIndex1, mesh.VertexIndex2, mesh.VertexIndex3, mesh.VertexWeight1, mesh.VertexWeight2, mesh.VertexWeight3 };
                }
                hits.Add(hit);
                return HitTestResultBehavior.Continue;
            };
            var ray = where as RayHitTestParameters;
            if (ray != null) VisualTreeHelper.HitTest((Visual3D)root.FindName(start), filter, note, ray);
            else VisualTreeHelper.HitTest((Visual)root.FindName(start), filter, note, new PointHitTestParameters((Point)where));
            var place = ray != null ? new[] { Plain(ray.Origin), Plain(ray.Direction) } : new[] { Plain(where) };
            tests.Add(new Record { ["start"] = start, ["place"] = place, ["filtered"] = filtered, ["verdict"] = verdict.ToString(), ["hits"] = hits });
        };
        foreach (HitTestFilterBehavior verdict in Enum.GetValues(typeof(HitTestFilterBehavior)))
        {
            if (verdict == HitTestFilterBehavior.Continue) continue;
            foreach (var filtered in Names) test("root", new Point(213, 148), filtered, verdict);
            foreach (var filtered in new[] { "group", "near" }) test("group", new RayHitTestParameters(new Point3D(0.1, 0.45, 9), new Vector3D(0, 0, -2)), filtered, verdict);
        }
        foreach (var start in new[] { "root", "viewport" })
            foreach (var point in new[] { new Point(213, 148), new Point(170, 120), new Point(35, 25) }) test(start, point, "", HitTestFilterBehavior.Continue);
        return tests;
    }

    static Record Spaces(FrameworkElement root)
    {
        Visual3D inner = (Visual3D)root.FindName("inner"), group = (Visual3D)root.FindName("group"), surface = (Visual3D)root.FindName("surface");
        Visual viewport = (Visual)root.FindName("viewport"), badge = (Visual)root.FindName("badge");
        var point = new Point3D(0.3, -0.2, 0.1);
        var box = new Rect3D(-1, -1, 0, 2, 1, 0.5);
        var chain = new GeneralTransform3DGroup { Children = { inner.TransformToAncestor(group), new RotateTransform3D(new AxisAngleRotation3D(new Vector3D(0, 0, 1), 30)) } };
        Point3D unused;
        return new Record
        {
            ["innerToGroup"] = Plain(inner.TransformToAncestor(group).Transform(point)),
            ["groupToInner"] = Plain(group.TransformToDescendant(inner).Transform(point)),
            ["innerToViewport"] = Plain(inner.TransformToAncestor(viewport).Transform(point)),
            ["innerToRoot"] = Plain(inner.TransformToAncestor(root).Transform(point)),
            ["boxToRoot"] = Plain(inner.TransformToAncestor(root).TransformBounds(box)),
            ["badgeToSurface"] = Plain(badge.TransformToAncestor(surface).Transform(new Point(5, 8))),
            ["badgeToGroup"] = Plain(badge.TransformToAncestor(group).Transform(new Point(5, 8))),
            ["isOffSurface"] = !badge.TransformToAncestor(group).TryTransform(new Point(900, 8), out unused),
            ["chain"] = Plain(chain.Transform(point)),
            ["chainInverse"] = Plain(chain.Inverse.Transform(point)),
            ["chainBounds"] = Plain(chain.TransformBounds(box)),
            ["innerContent"] = Plain(VisualTreeHelper.GetContentBounds(inner)),
            ["groupDescendants"] = Plain(VisualTreeHelper.GetDescendantBounds(group)),
            ["viewportDescendants"] = Plain(VisualTreeHelper.GetDescendantBounds(viewport)),
            ["panelDescendants"] = Plain(VisualTreeHelper.GetDescendantBounds((Visual)root.FindName("panel"))),
            ["badgeContent"] = Plain(VisualTreeHelper.GetContentBounds(badge)),
            ["badgeOffset"] = Plain(VisualTreeHelper.GetOffset(badge)),
            ["isOwnAncestor"] = inner.IsAncestorOf(inner),
            ["isAboveBadge"] = group.IsAncestorOf(badge),
            ["isBelowRoot"] = inner.IsDescendantOf(root),
            ["commonAncestor"] = NameOf(root, inner.FindCommonVisualAncestor(badge)),
        };
    }

    // A value is its type's name and its text, which keeps every digit.
    static object Plain(object value) =>
        value == null || value is double || value is bool || value is string ? value : new[] { value.GetType().Name, value.ToString() };
}
