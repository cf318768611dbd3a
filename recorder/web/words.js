/** @type {Record<string, string>} */
const CHINESE = {
  Finish: '完成',
  Back: '返回',
  Home: '桌面',
  'Wait 3 s': '等待 3 秒',
  Restart: '重启应用',
  'Clear data': '清除数据',
  'Reload source': '重新加载源码',
  'Open the app': '打开应用',
  'Try again': '重试',
  "The device's screen": '设备屏幕',
  "The app's focused field": '应用中获得焦点的文本框',
  'Tap a field, and type on your keyboard.': '点按文本框后，可直接用键盘输入。',
  'Long press': '长按',
  'Swipe up': '上滑',
  'Swipe down': '下滑',
  'Swipe left': '左滑',
  'Swipe right': '右滑',
  'Click to tap, hold to long-press, drag to swipe. Right-click chooses without touching.':
    '单击即点按，按住即长按，拖动即滑动。右键只选中组件，不触摸屏幕。',
  Text: '文本',
  Type: '输入',
  'Enter key': '回车键',
  'Assert absent': '断言不存在',
  Components: '组件',
  Tap: '点按',
  'Double tap': '双击',
  'Assert visible': '断言可见',
  'Assert picture': '断言截图',
  Script: '脚本',
  'Undo the last step': '撤销上一步',
  'There is no step to take back.': '没有可以撤销的步骤。',
  'The step is out of the script, but the app stays as it is.': '这一步已从脚本中删除，但应用保持现状。',
  'The app did not follow this step again:': '应用未能重现这一步：',
  'The app was not reloaded:': '应用未能重新加载：',
  'The app had a fault:': '应用出现故障：',
  'The device says:': '设备提示：',
  'Enter the text first.': '请先输入文本。',
  'The recording has ended.': '录制已结束。',
  'The recording has ended and is saved. You can close this page.': '录制已结束并保存，可以关闭此页面。',
  'The device is busy; try again.': '设备正忙，请重试。',
  'That did not arrive; try again.': '操作未送达，请重试。',
  'Not saved:': '未保存：',
  'Secrets are not stored. Before you replay the script, set these environment variables:':
    '密码不会被保存。回放脚本之前，请设置以下环境变量：',
  'That text is on the screen, so it cannot be asserted absent.': '屏幕上有这段文字，不能断言它不存在。',
  'Touch the phone itself.': '请直接操作手机。',
  'The screen had changed; choose again.': '屏幕已变化，请重新选择。',
  'There is no field to type into; choose one first.': '没有可输入的文本框，请先选择一个。',
};

const isChinese = navigator.language.startsWith('zh');

/**
 * @param {string} english
 * @returns {string}
 */
export function say(english) {
  return isChinese && Object.hasOwn(CHINESE, english) ? CHINESE[english] : english;
}

/** Puts the page's own labels into the browser's language. */
export function translatePage() {
  document.documentElement.lang = isChinese ? 'zh-Hans' : 'en';
  for (const label of document.querySelectorAll('button, h2, .hint')) {
    label.textContent = say(label.textContent ?? '');
  }
  for (const name of ['placeholder', 'aria-label', 'alt']) {
    for (const named of document.querySelectorAll(`[${name}]`)) {
      named.setAttribute(name, say(named.getAttribute(name) ?? ''));
    }
  }
}
