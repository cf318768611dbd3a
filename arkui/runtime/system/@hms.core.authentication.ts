/** `authentication`: requests to sign in, and for what the account knows. */
import { makeAsynchronous } from '../host/errors';
import { buildEnum } from '../host/facts';
import { openEnded } from '../host/gap';
import { simulated } from '../host/invention';
import { say } from './ability/ask';
import { CREDENTIAL, consent } from './ability/account';

/** Scopes that the user is not asked about. */
const SILENT_SCOPES = ['openid', 'quickLoginAnonymousPhone', 'quickLoginMobileNumber'];
const AUTHORIZED = 1;

class Request {
  declare state?: string;
}

class LoginWithHuaweiIDRequest extends Request {}

class CancelAuthorizationRequest extends Request {}

class AuthorizationWithHuaweiIDRequest extends Request {
  declare scopes?: string[];
}

class HuaweiIDProvider {
  createLoginWithHuaweiIDRequest(): Request {
    return new LoginWithHuaweiIDRequest();
  }

  createAuthorizationWithHuaweiIDRequest(): Request {
    return new AuthorizationWithHuaweiIDRequest();
  }

  createCancelAuthorizationRequest(): Request {
    return new CancelAuthorizationRequest();
  }

  getHuaweiIDState(): object {
    return { state: AUTHORIZED };
  }
}
makeAsynchronous(HuaweiIDProvider, 'getHuaweiIDState');
openEnded(HuaweiIDProvider, '@kit.AccountKit.authentication.HuaweiIDProvider');

async function authorize({ scopes = ['openid'] }: AuthorizationWithHuaweiIDRequest): Promise<object> {
  if (scopes.some((scope) => !SILENT_SCOPES.includes(scope))) await consent('账号信息', 'account details');
  const hint = '138******00';
  return {
    ...CREDENTIAL,
    ...(scopes.includes('profile') && {
      nickName: say('张三', 'Zhang San'),
      avatarUri: 'https://example.com/avatar.jpg',
    }),
    ...(scopes.includes('email') && { email: 'user@example.com' }),
    authorizedScopes: [...scopes],
    extraInfo: scopes.includes('quickLoginAnonymousPhone') ? { quickLoginAnonymousPhone: hint } : {},
  };
}

class AuthenticationController {
  async executeRequest(request: Request): Promise<object> {
    const { state } = request;
    if (request instanceof CancelAuthorizationRequest) return { state };
    return {
      state,
      data: request instanceof AuthorizationWithHuaweiIDRequest ? await authorize(request) : { ...CREDENTIAL },
    };
  }
}
const { prototype } = AuthenticationController;
prototype.executeRequest = simulated('@hms.core.authentication.executeRequest', prototype.executeRequest);
makeAsynchronous(AuthenticationController, 'executeRequest');

export const authentication = openEnded(
  {
    HuaweiIDProvider,
    AuthenticationController,
    LoginWithHuaweiIDRequest,
    AuthorizationWithHuaweiIDRequest,
    CancelAuthorizationRequest,
    IdTokenSignAlgorithm: buildEnum('PS256=1 RS256'),
    IdType: buildEnum('USER_ID=1 OPEN_ID UNION_ID'),
    State: buildEnum('UNLOGGED_IN AUTHORIZED UNAUTHORIZED'),
    AuthenticationErrorCode: buildEnum(
      'PACKAGE_FINGERPRINT_CHECK_ERROR=1001500001 SCOPE_OR_PERRMISSION_UNSUPPORTED=1001500003 UNSUPPORTED ' +
        'REQUEST_RESTRICTED ACCOUNT_NOT_LOGGED_IN=1001502001 APP_NOT_AUTHORIZED PARAMETER_INVALID ' +
        'NETWORK_ERROR=1001502005 INTERNAL_ERROR=1001502009 USER_CANCELED=1001502012 ' +
        'SCOPE_OR_PERMISSION_NOT_REQUESTED=1001502014',
    ),
  },
  '@kit.AccountKit.authentication',
);

export default authentication;
