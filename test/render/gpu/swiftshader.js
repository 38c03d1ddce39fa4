// Tests draw on the software GPU that comes with Debian's Chromium, so they need no graphics card.
process.env.VK_ICD_FILENAMES ??= '/usr/lib/chromium/vk_swiftshader_icd.json';
