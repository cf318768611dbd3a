/** `LoginWithHuaweiIDButton`, and `loginComponentManager`, which holds its controller and options. */
import { composed, plain } from '../advanced/composed';
import { recorder } from '../controls/controller';
import { call } from '../controls/widget';
import { TracedCell } from '../core/traced';
import { businessError, soon } from '../host/errors';
import { buildEnum } from '../host/facts';
import { openEnded } from '../host/gap';
import { simulation } from '../host/invention';
import { fields } from '../visual/units';
import { say } from './ability/ask';
import { CREDENTIAL } from './ability/account';

const AgreementStatus = buildEnum('NOT_ACCEPTED ACCEPTED');
const LoginType = buildEnum('ID PHONE_NUMBER REAL_TIME_PHONE_NUMBER QUICK_LOGIN');
const RED = '#CE0E2D';

const signingIn = simulation('@hms.core.account.LoginComponent.onClickLoginWithHuaweiIDButton');

class LoginWithHuaweiIDButtonController extends recorder('setAgreementStatus onClickEvent') {
  readonly _enabled = new TracedCell(true);
  private _pressed = false;

  onClickLoginWithHuaweiIDButton(listener: unknown): this {
    Object.assign(this.given, { listener, answered: signingIn() });
    return this;
  }

  setEnabled(enabled: boolean): this {
    this._enabled.set(enabled);
    return this;
  }

  /** Goes on after a press that failed because the agreement had not been accepted. */
  continueLogin(callback: unknown): this {
    if (this._pressed) this._signIn();
    else soon(() => call(callback, businessError(1005300002, 'The user did not click the HUAWEI ID login button.')));
    return this;
  }

  _press(): void {
    this._pressed = true;
    call(this.given.onClickEvent, undefined, 0);
    this._signIn();
  }

  private _signIn(): void {
    const { setAgreementStatus: status, listener, answered } = this.given;
    const refused = status === AgreementStatus.NOT_ACCEPTED;
    const outcome = refused
      ? [businessError(1005300001, 'The user did not accept the agreement.')]
      : [undefined, { ...CREDENTIAL }];
    if (!refused) call(answered);
    soon(() => call(listener, ...outcome));
  }
}

export const LoginWithHuaweiIDButton = composed('params controller', (given) =>
  plain('Button', () => {
    const controller = given.controller as LoginWithHuaweiIDButtonController;
    const isQuick = fields(given.params).loginType === LoginType.QUICK_LOGIN;
    const label = isQuick
      ? say('华为账号一键登录', 'Quick sign-in with HUAWEI ID')
      : say('华为账号登录', 'Sign in with HUAWEI ID');
    const onClick = (): void => controller._press();
    return [[label], { width: '100%', backgroundColor: RED, enabled: controller._enabled.get(), onClick }];
  }),
);

export const loginComponentManager = openEnded(
  {
    LoginWithHuaweiIDButtonController,
    AgreementStatus,
    LoginType,
    TextType: buildEnum('PLAIN_TEXT RICH_TEXT'),
    ClickEvent: buildEnum('HUAWEI_ID_LOGIN_BUTTON'),
    FontColor: buildEnum('WHITE BLACK'),
    LoginButtonTextType: buildEnum('QUICK_LOGIN QUICK_REGISTRATION'),
    Style: buildEnum(
      'BUTTON_RED BUTTON_WHITE BUTTON_WHITE_OUTLINE BUTTON_BLACK ICON_RED ICON_WHITE ICON_WHITE_OUTLINE ICON_BLACK ' +
        'ICON_GRAY BUTTON_GRAY BUTTON_CUSTOM',
    ),
    ButtonStyle: recorder(
      'buttonSize fontSize fontColor fontWeight fontFamily backgroundColor backgroundEffect backgroundBrightness ' +
        'linearGradient sweepGradient radialGradient shadow opacity border borderImage outline hoverEffect ' +
        'clickEffect loadingStyle',
    ),
  },
  '@kit.AccountKit.loginComponentManager',
);
