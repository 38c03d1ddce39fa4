// Tests draw on the software GPU that comes with Debian's Chromium, so they need no graphics card.
process.env.VK_ICD_FILENAMES ??= '/usr/lib/chromium/vk_swiftshader_icd.json';
// Where Mesa's Vulkan drivers are installed, their layer looks for a display and complains on standard error.
process.env.NODEVICE_SELECT = '1';
