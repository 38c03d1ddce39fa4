/** The style sheet of a map's page. On a narrow screen the search box has a row of its own above the map. */
export const PAGE_STYLE = `
html{--text:#1f2a37;--faint:#5b6675;--panel:#fff;--edge:#c5cbd3;--chosen:#e3ecf9;--accent:#1257c4}
html.dark{--text:#f1f4f7;--faint:#aab4c0;--panel:#1f2a37;--edge:#4b5868;--chosen:#33465e;--accent:#8fc1ff}
html,body{height:100%;margin:0;overflow:hidden}
body{display:flex;flex-direction:column;font:14px/1.4 system-ui,sans-serif;color:var(--text)}
main{position:relative;flex:1;min-height:0}
viewport-3d,#highlight{position:absolute;inset:0;width:100%;height:100%;aspect-ratio:auto;touch-action:none}
#highlight{pointer-events:none;fill-rule:evenodd;stroke-linejoin:round;stroke-linecap:round}
#highlight path{fill:none;stroke:#101820;stroke-width:4.5}
#highlight path+path{fill:#fff3;stroke:#ffd84d;stroke-width:2}
#tools{position:absolute;z-index:1;top:16px;right:16px;width:300px;display:flex;gap:8px}
#search,#whole,#found,#details{box-sizing:border-box;border:1px solid var(--edge);border-radius:8px;color:inherit;
background:var(--panel);box-shadow:0 2px 8px #0002}
#search{flex:1;min-width:0;height:42px;padding:0 12px;font:inherit;font-size:16px}
#search::placeholder{color:var(--faint)}
#tools :focus-visible{outline:2px solid var(--accent)}
#whole{width:42px;padding:12px;cursor:pointer}
#whole svg{display:block;fill:none;stroke:currentColor;stroke-width:1.6}
#found{position:absolute;top:48px;left:0;right:0;max-height:calc(100dvh - 80px);overflow:auto}
#results{margin:0;padding:0;list-style:none}
#results li{padding:6px 12px;cursor:pointer;overflow-wrap:anywhere}
#results li:hover,#results [aria-selected=true]{background:var(--chosen)}
#results [aria-selected=true]{box-shadow:inset 3px 0 var(--accent)}
small{display:block;font-size:12px;color:var(--faint)}
#count{margin:0;padding:6px 12px;font-size:12px;color:var(--faint)}
#details{position:absolute;width:max-content;max-width:min(22em,100% - 16px);max-height:calc(100% - 16px);overflow:hidden;
padding:.6em .8em;font-size:13px;pointer-events:none;overflow-wrap:anywhere}
#details strong{font-size:14px}
#details dl{display:grid;grid-template-columns:auto auto;gap:0 1em;margin:0}
#details dt{color:var(--faint)}
#details dd{margin:0}
#status{position:absolute;width:1px;height:1px;top:0;overflow:hidden;clip-path:inset(50%)}
@media (max-width:640px){#tools{position:relative;top:0;right:0;width:auto;margin:8px 8px 4px}}
@media print{#tools{display:none}}`;
