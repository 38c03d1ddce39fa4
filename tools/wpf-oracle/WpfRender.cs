// Shows XAML files in real WPF windows and saves what appears. See README.md for the job format.
// Written in C# 7, because Mono's mcs compiles it.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.Json;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Media;
using System.Windows.Media.Animation;
using System.Windows.Media.Imaging;
using System.Windows.Threading;
using System.Xaml;

class Job
{
    public string Xaml { get; set; }
    public string Png { get; set; }
    public string Json { get; set; }
    public int Width { get; set; } = 300;
    public int Height { get; set; } = 300;
    public double Time { get; set; }
    public bool Aliased { get; set; }
    public int Grid { get; set; } = 8;
    public bool StripCode { get; set; }
    public string SiteOfOrigin { get; set; }
    public bool SharedWindow { get; set; }

    // The Linux machine's files are on drive H:.
    static string OnHost(string path) => path == null ? null : Path.GetFullPath(path[0] == '/' ? "H:" + path : path);
    public void ResolvePaths() { Xaml = OnHost(Xaml); Png = OnHost(Png); Json = OnHost(Json); SiteOfOrigin = OnHost(SiteOfOrigin); }
}

static class Program
{
    const int JobLimitMs = 90000;
    [DllImport("kernel32")] static extern bool TerminateProcess(IntPtr process, int exitCode);

    static readonly JsonSerializerOptions JsonOptions = new JsonSerializerOptions
    {
        PropertyNameCaseInsensitive = true,
        NumberHandling = System.Text.Json.Serialization.JsonNumberHandling.AllowNamedFloatingPointLiterals,
    };

    // Arguments: the jobs file, the folder that relative paths start from, the file for the current job's index.
    [STAThread]
    static int Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Directory.SetCurrentDirectory(args[1]);
        var jobs = (Job[])JsonSerializer.Deserialize(File.ReadAllText(args[0]), typeof(Job[]), JsonOptions);
        int crashed = File.Exists(args[2]) ? int.Parse(File.ReadAllText(args[2])) : -1;
        var watchdog = new System.Threading.Timer(_ => TerminateProcess(new IntPtr(-1), 1), null, JobLimitMs, -1);
        Stage.Open();
        // Wine drops exceptions thrown inside a window procedure; on Windows they would end the program.
        Exception unhandled = null;
        Dispatcher.CurrentDispatcher.UnhandledException += (_, e) => { unhandled = unhandled ?? e.Exception; e.Handled = true; };
        for (int i = Math.Max(crashed, 0); i < jobs.Length; i++)
        {
            var job = jobs[i];
            string name = job.Png ?? job.Json;
            job.ResolvePaths();
            File.WriteAllText(args[2], i.ToString());
            watchdog.Change(JobLimitMs, -1);
            var watch = Stopwatch.StartNew();
            string errorFile = Path.ChangeExtension(job.Png ?? job.Json, ".error.txt"), status = "ok";
            if (i == crashed && File.Exists(errorFile)) continue;
            foreach (var file in new[] { job.Png, job.Json, errorFile })
            {
                if (file == null) continue;
                Directory.CreateDirectory(Path.GetDirectoryName(file));
                File.Delete(file);
            }
            try
            {
                if (i == crashed) throw new Exception("wpf-render: the process crashed or hung on this job.");
                unhandled = null;
                Run(job);
                if (unhandled != null) throw unhandled;
            }
            catch (Exception error)
            {
                status = "error";
                foreach (var file in new[] { job.Png, job.Json }) if (file != null) File.Delete(file);
                var text = "";
                for (var e = error; e != null; e = e.InnerException) text += e.GetType().FullName + ": " + e.Message + "\n";
                File.WriteAllText(errorFile, text);
                // A failed animation would fail again in every later job, so start afresh.
                if (text.Contains("AnimationException")) TerminateProcess(new IntPtr(-1), 1);
            }
            Console.Write(status + "\t" + watch.Elapsed.TotalSeconds.ToString("F2") + "s\t" + name + "\n");
        }
        return 0;
    }

    static void Run(Job job)
    {
        using (var stage = new Stage(Load(job), job))
        {
            stage.Show();
            VirtualTime.Advance(job.Time);
            stage.Settle();
            if (job.Png != null) stage.SavePng(job.Png);
            if (job.Json != null)
                File.WriteAllText(job.Json, JsonSerializer.Serialize(Probe.Describe(stage.Root, stage.Frame, job), typeof(object), JsonOptions) + "\n");
        }
    }

    static UIElement Load(Job job)
    {
        string path = job.Xaml;
        if (!File.Exists(path)) throw new FileNotFoundException("wpf-render: there is no file " + path);
        var site = new Uri((job.SiteOfOrigin ?? Path.GetDirectoryName(path)).TrimEnd('\\') + "\\");
        string text = File.ReadAllText(path).Replace("pack://siteoforigin:,,,/", site.AbsoluteUri);
        var schema = System.Windows.Markup.XamlReader.GetWpfSchemaContext();
        var settings = new XamlXmlReaderSettings { BaseUri = new Uri(path), ProvideLineInfo = true };
        XamlReader reader = new XamlXmlReader(new StringReader(text), schema, settings);
        object root = System.Windows.Markup.XamlReader.Load(job.StripCode ? WithoutCode(reader) : reader);
        if (root is UIElement) return (UIElement)root;
        throw new NotSupportedException("wpf-render: the root is a " + root.GetType().Name + ", not a UIElement.");
    }

    // Drops what only compiled XAML may have: x:Class, x:Code, event handlers.
    static XamlReader WithoutCode(XamlReader reader)
    {
        var code = new HashSet<XamlMember> { XamlLanguage.Class, XamlLanguage.ClassModifier, XamlLanguage.Subclass, XamlLanguage.FieldModifier, XamlLanguage.Code };
        var nodes = new XamlNodeList(reader.SchemaContext);
        reader.Read();
        while (!reader.IsEof)
        {
            if (reader.NodeType == XamlNodeType.StartMember && (reader.Member.IsEvent || code.Contains(reader.Member))) reader.Skip();
            else { nodes.Writer.WriteNode(reader); reader.Read(); }
        }
        nodes.Writer.Close();
        return nodes.GetReader();
    }
}

// WPF's global animation clock (the internal TimeManager), stopped and moved by hand.
static class VirtualTime
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    static object manager;

    static object Get(object target, string property) => target.GetType().GetProperty(property, Any).GetValue(target);
    static FieldInfo Field(string name) => manager.GetType().GetField(name, Any);
    static void Call(string method) => manager.GetType().GetMethod(method, Any).Invoke(manager, null);

    public static void Freeze()
    {
        var mediaContext = typeof(Visual).Assembly.GetType("System.Windows.Media.MediaContext");
        manager = Get(mediaContext.GetMethod("From", Any).Invoke(null, new object[] { Dispatcher.CurrentDispatcher }), "TimeManager");
        Call("Pause");
    }

    public static void Advance(double seconds)
    {
        Call("Tick"); // Starts the clocks that are waiting to begin.
        var now = (TimeSpan)Field("_globalTime").GetValue(manager) + TimeSpan.FromTicks((long)Math.Round(seconds * 1e7));
        Field("_globalTime").SetValue(manager, now);
        Field("_pauseTime").SetValue(manager, (TimeSpan)Field("_startTime").GetValue(manager) + now);
        Call("Tick");
        foreach (var clock in RootClocks()) Refresh(clock);
    }

    // After one long step into a parent's fill period, WPF can forget to tell a property that its clock has moved.
    static void Refresh(Clock clock)
    {
        var group = clock as ClockGroup;
        if (group != null) foreach (var child in group.Children) Refresh(child);
        else typeof(Clock).GetMethod("FireCurrentTimeInvalidatedEvent", Any).Invoke(clock, null);
    }

    static List<Clock> RootClocks()
    {
        var roots = (List<WeakReference>)Get(Get(manager, "TimeManagerClock"), "InternalRootChildren");
        return roots.ConvertAll(weak => weak.Target as Clock).FindAll(clock => clock != null);
    }

    public static void RemoveAllClocks()
    {
        foreach (var clock in RootClocks()) clock.Controller?.Remove();
        Call("Tick");
    }
}

// A borderless window at the screen's corner. One extra row of pixels under the picture shows a
// serial number as a colour: once that colour is on the screen, so is the frame we asked for.
sealed class Stage : IDisposable
{
    const string TemplateXaml = @"
        <ControlTemplate xmlns='http://schemas.microsoft.com/winfx/2006/xaml/presentation' TargetType='Window'>
          <Border Name='Marker'>
            <Border Name='Frame' Background='White' ClipToBounds='True' HorizontalAlignment='Left' VerticalAlignment='Top'>
              <Border Background='{TemplateBinding Background}'><AdornerDecorator><ContentPresenter/></AdornerDecorator></Border>
            </Border>
          </Border>
        </ControlTemplate>";
    const int SharedSide = 200;
    static Window shared;
    static ControlTemplate template;
    static int serial = 0x123400;
    readonly Window window;
    readonly Job job;
    public readonly UIElement Root;
    public Border Frame => (Border)template.FindName("Frame", window);

    // Wine reports no theme, so WPF would choose Classic. Aero2 is its look since Windows 8.
    static void UseWindowsTheme()
    {
        var wrapper = typeof(Window).Assembly.GetType("MS.Win32.UxThemeWrapper");
        var state = wrapper.GetField("_themeState", BindingFlags.NonPublic | BindingFlags.Static);
        state.SetValue(null, Activator.CreateInstance(state.FieldType, new object[] { true, "Aero2", "NormalColor" }));
    }

    public static void Open()
    {
        UseWindowsTheme();
        new Application { ShutdownMode = ShutdownMode.OnExplicitShutdown }; // There can be only one, so no job can load its own.
        VirtualTime.Freeze();
        template = (ControlTemplate)System.Windows.Markup.XamlReader.Parse(TemplateXaml);
        int edge = (int)SystemParameters.PrimaryScreenWidth - 1;
        SetCursorPos(edge, edge); // Nothing may be hovered.
        // While one window stays open, WPF keeps its Direct3D device.
        new Window { WindowStyle = WindowStyle.None, ResizeMode = ResizeMode.NoResize, Left = edge - 8, Top = edge - 8, Width = 4, Height = 4 }.Show();
        Pump();
        Console.Error.Write("WPF " + Environment.Version + ", render tier " + (RenderCapability.Tier >> 16) + "\n");
    }

    public Stage(UIElement root, Job job)
    {
        Root = root;
        this.job = job;
        if (!job.SharedWindow) { shared?.Close(); shared = null; }
        else if (root is Window || job.Width > SharedSide || job.Height > SharedSide)
            throw new NotSupportedException("wpf-render: the shared window holds no Window and nothing over " + SharedSide + " pixels.");
        window = job.SharedWindow
            ? shared = shared ?? Prepare(new Window(), SharedSide, SharedSide)
            : Prepare(root as Window ?? new Window(), job.Width, job.Height);
        if (window != root) window.Content = root;
        window.ApplyTemplate();
        Frame.Width = job.Width;
        Frame.Height = job.Height;
        if (job.Aliased) RenderOptions.SetEdgeMode(window, EdgeMode.Aliased);
    }

    static Window Prepare(Window window, int width, int height)
    {
        window.Template = template;
        window.AllowsTransparency = window.ShowActivated = window.ShowInTaskbar = false;
        window.WindowStyle = WindowStyle.None;
        window.ResizeMode = ResizeMode.NoResize;
        window.WindowState = WindowState.Normal;
        window.SizeToContent = SizeToContent.Manual;
        window.WindowStartupLocation = WindowStartupLocation.Manual;
        window.Left = window.Top = 0;
        window.Width = window.MinWidth = window.MaxWidth = width;
        window.Height = window.MinHeight = window.MaxHeight = height + 1;
        return window;
    }

    public void Show() { window.Show(); Settle(); }
    public void Settle() { Pump(); window.UpdateLayout(); }

    public void Dispose()
    {
        if (window != shared) window.Close();
        else { window.Content = null; RenderOptions.SetEdgeMode(window, EdgeMode.Unspecified); }
        VirtualTime.RemoveAllClocks();
        Pump();
    }

    static void Pump() => Dispatcher.CurrentDispatcher.Invoke(new Action(() => { }), DispatcherPriority.ApplicationIdle);

    public void SavePng(string path)
    {
        // Without hardware rendering WPF would leave the 3D out and not say so.
        if (RenderCapability.Tier >> 16 < 2) throw new NotSupportedException("wpf-render: no Direct3D device.");
        serial++;
        // The marker lies under everything, so the whole window is drawn anew.
        ((Border)template.FindName("Marker", window)).Background = new SolidColorBrush(Color.FromRgb((byte)(serial >> 16), (byte)(serial >> 8), (byte)serial));
        var watch = Stopwatch.StartNew();
        do
        {
            if (watch.Elapsed.TotalSeconds > 60) throw new TimeoutException("wpf-render: the frame never reached the screen.");
            Pump();
            System.Threading.Thread.Sleep(10 + (int)watch.ElapsedMilliseconds / 4);
        } while ((Grab(job.Width - 1, (int)window.Height - 1, 1, 1)[0] & 0xFFFFFF) != serial);

        var bitmap = BitmapSource.Create(job.Width, job.Height, 96, 96, PixelFormats.Bgr32, null, Grab(0, 0, job.Width, job.Height), job.Width * 4);
        var encoder = new PngBitmapEncoder();
        encoder.Frames.Add(BitmapFrame.Create(new FormatConvertedBitmap(bitmap, PixelFormats.Bgr24, null, 0)));
        using (var stream = File.Create(path)) encoder.Save(stream);
    }

    static int[] Grab(int x, int y, int width, int height)
    {
        IntPtr screen = GetDC(IntPtr.Zero), memory = CreateCompatibleDC(screen), bits;
        int[] header = { 40, width, -height, 1 | 32 << 16, 0, 0, 0, 0, 0, 0 }; // BITMAPINFOHEADER: top-down, 32 bits
        IntPtr section = CreateDIBSection(screen, header, 0, out bits, IntPtr.Zero, 0);
        SelectObject(memory, section);
        BitBlt(memory, 0, 0, width, height, screen, x, y, 0xCC0020 /* SRCCOPY */);
        var pixels = new int[width * height];
        Marshal.Copy(bits, pixels, 0, pixels.Length);
        DeleteDC(memory);
        DeleteObject(section);
        ReleaseDC(IntPtr.Zero, screen);
        return pixels;
    }

    [DllImport("user32")] static extern bool SetCursorPos(int x, int y);
    [DllImport("user32")] static extern IntPtr GetDC(IntPtr window);
    [DllImport("user32")] static extern int ReleaseDC(IntPtr window, IntPtr dc);
    [DllImport("gdi32")] static extern IntPtr CreateCompatibleDC(IntPtr dc);
    [DllImport("gdi32")] static extern IntPtr CreateDIBSection(IntPtr dc, int[] header, int usage, out IntPtr bits, IntPtr mapping, int offset);
    [DllImport("gdi32")] static extern IntPtr SelectObject(IntPtr dc, IntPtr item);
    [DllImport("gdi32")] static extern bool BitBlt(IntPtr to, int x, int y, int width, int height, IntPtr from, int fromX, int fromY, int operation);
    [DllImport("gdi32")] static extern bool DeleteDC(IntPtr dc);
    [DllImport("gdi32")] static extern bool DeleteObject(IntPtr item);
}
